#include "model/files/text/json_document.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/text/text_encoding.h"

#include <QByteArrayView>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>
#include <limits>
#include <set>
#include <vector>

namespace soundcheck {
namespace {

// A packed node is one byte for its kind and length, then its contents. A length that does not fit
// in that byte follows it.
using Length = std::uint32_t;
constexpr unsigned lengthBits = 5;
constexpr Length longLength = (1U << lengthBits) - 1;

std::string headOf(JsonKind kind, std::size_t size)
{
    const auto length = static_cast<Length>(size);
    std::string head(1, static_cast<char>(static_cast<Length>(kind) << lengthBits |
                                          std::min(length, longLength)));
    if (length >= longLength) {
        head.append(reinterpret_cast<const char*>(&length), sizeof length);
    }
    return head;
}

class Packer final : public JsonListener {
public:
    Packer(std::string_view text, JsonDocument::Author author, std::string& packed)
        : m_text(text),
          m_checksKeys(author == JsonDocument::Author::Person),
          m_packed(packed)
    {
    }

    void key(std::string_view key, std::size_t begin) override
    {
        if (m_checksKeys && !isNote(key) && !m_open.back().keys.insert(lowerCase(key)).second) {
            throw InputError(fmt::format("{}: {} is given twice. Keep only one.",
                                         placeInText(m_text, begin), inQuotes(key)));
        }
        add(JsonKind::Text, key);
    }

    void plain(JsonKind kind, std::size_t begin, std::size_t end) override
    {
        const std::string_view written = m_text.substr(begin, end - begin);
        if (kind == JsonKind::Number && isTooLarge(written)) {
            throw InputError(fmt::format("{}: the number {} is too large. Give a smaller one.",
                                         placeInText(m_text, begin), inQuotes(written)));
        }
        add(kind, kind == JsonKind::Text ? unquoted(written, m_buffer) : written);
    }

    void open(JsonKind /*kind*/, std::size_t /*begin*/) override
    {
        m_open.push_back({m_packed.size()});
    }

    void close(JsonKind kind, std::size_t /*end*/) override
    {
        const std::size_t start = m_open.back().start;
        m_packed.insert(start, headOf(kind, m_packed.size() - start));
        m_open.pop_back();
    }

private:
    struct Container {
        std::size_t start = 0;
        std::set<std::string> keys;
    };

    static bool isTooLarge(std::string_view number)
    {
        const bool mayBe = number.size() > std::numeric_limits<double>::max_exponent10 ||
                           std::ranges::any_of(number, [](char letter) { return letter > '9'; });
        return mayBe && !nlohmann::json::accept(number);
    }

    void add(JsonKind kind, std::string_view contents)
    {
        m_packed.append(headOf(kind, contents.size())).append(contents);
    }

    std::string_view m_text;
    bool m_checksKeys;
    std::string& m_packed;
    std::string m_buffer;
    std::vector<Container> m_open;
};

} // namespace

PackedJson PackedJson::takeFrom(std::string_view& packed)
{
    const auto head = static_cast<unsigned char>(packed.front());
    packed.remove_prefix(1);
    Length length = head & longLength;
    if (length == longLength) {
        std::memcpy(&length, packed.data(), sizeof length);
        packed.remove_prefix(sizeof length);
    }
    const PackedJson node{static_cast<JsonKind>(head >> lengthBits), packed.substr(0, length)};
    packed.remove_prefix(length);
    return node;
}

JsonDocument::JsonDocument(std::string_view text, Author author)
{
    m_packed.reserve(text.size() + text.size() / 8);
    Packer packer(text, author, m_packed);
    scanJson(text, packer);
}

PackedJson JsonDocument::root() const
{
    std::string_view packed = m_packed;
    return PackedJson::takeFrom(packed);
}

JsonDocument readJsonDocument(std::string bytes, JsonDocument::Author author)
{
    // Decoding takes five times a text's size, so it is spared where it would change nothing.
    if (bytes.find('\0') != std::string::npos || !QByteArrayView(bytes).isValidUtf8()) {
        bytes = decodeText(bytes).text;
    }
    constexpr std::string_view byteOrderMark = "\uFEFF";
    bytes.erase(0, bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    return JsonDocument(bytes, author);
}

bool isNote(std::string_view key)
{
    return key.starts_with('_') || key.starts_with('$') || key.starts_with("//");
}

} // namespace soundcheck
