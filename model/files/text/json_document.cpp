#include "model/files/text/json_document.h"

#include "model/base/limits.h"
#include "model/files/text/json_input.h"
#include "model/files/text/json_text.h"
#include "model/files/text/text_encoding.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>
#include <vector>

namespace soundcheck {
namespace {

using PackedKind = PackedJson::Kind;

// A packed node is one byte for its kind and length, then its contents. A length that does not fit
// in that byte follows it.
using Length = std::uint32_t;
constexpr unsigned lengthBits = 5;
constexpr Length longLength = (1U << lengthBits) - 1;

std::string headOf(PackedKind kind, std::size_t size)
{
    const auto length = static_cast<Length>(size);
    std::string head(1, static_cast<char>(static_cast<Length>(kind) << lengthBits |
                                          std::min(length, longLength)));
    if (length >= longLength) {
        head.append(reinterpret_cast<const char*>(&length), sizeof length);
    }
    return head;
}

/// Packs what the library's parser finds.
class Packer final : public nlohmann::json::json_sax_t {
public:
    explicit Packer(std::string& packed) : m_packed(packed) {}

    bool null() override { return add(PackedKind::Null, "null"); }
    bool boolean(bool value) override { return add(PackedKind::Flag, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) override { return addWhole(fmt::format_int(value)); }
    bool number_unsigned(std::uint64_t value) override { return addWhole(fmt::format_int(value)); }
    bool string(std::string& text) override { return add(PackedKind::Text, text); }
    bool key(std::string& text) override { return add(PackedKind::Text, text); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(PackedKind::Object); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(PackedKind::List); }

    bool number_float(double /*value*/, const std::string& written) override
    {
        add(PackedKind::Number, written);
        // The library hands it over with the locale's decimal point.
        if (const std::size_t point = written.find_first_not_of("0123456789eE+-");
            point != std::string::npos) {
            m_packed[m_packed.size() - written.size() + point] = '.';
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override
    {
        const bool isHuge = dynamic_cast<const nlohmann::json::out_of_range*>(&error) != nullptr;
        throw JsonFault(isHuge ? JsonFault::Kind::HugeNumber : JsonFault::Kind::Syntax,
                        std::max<std::size_t>(position, 1) - 1);
    }

private:
    bool add(PackedKind kind, std::string_view contents)
    {
        m_packed.append(headOf(kind, contents.size())).append(contents);
        return true;
    }

    bool addWhole(const fmt::format_int& digits)
    {
        return add(PackedKind::Number, {digits.data(), digits.size()});
    }

    bool open()
    {
        if (std::ssize(m_starts) == limits::jsonDepth) {
            throw JsonFault(JsonFault::Kind::Depth, 0);
        }
        m_starts.push_back(m_packed.size());
        return true;
    }

    bool close(PackedKind kind)
    {
        m_packed.insert(m_starts.back(), headOf(kind, m_packed.size() - m_starts.back()));
        m_starts.pop_back();
        return true;
    }

    std::string& m_packed;
    std::vector<std::size_t> m_starts; ///< Of the lists and objects that are open.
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
    const PackedJson node{static_cast<PackedKind>(head >> lengthBits), packed.substr(0, length)};
    packed.remove_prefix(length);
    return node;
}

JsonDocument::JsonDocument(std::string_view text, Comments comments)
{
    m_packed.reserve(text.size() + text.size() / 8);
    Packer packer(m_packed);
    nlohmann::json::sax_parse(text, &packer, nlohmann::json::input_format_t::json, true,
                              comments == Comments::Skipped);
}

PackedJson JsonDocument::root() const
{
    std::string_view packed = m_packed;
    return PackedJson::takeFrom(packed);
}

JsonDocument readJsonDocument(std::string bytes)
{
    const std::string text = tidiedJson(std::move(bytes));
    try {
        return JsonDocument(text, JsonDocument::Comments::Skipped);
    } catch (const JsonFault& fault) {
        if (fault.kind == JsonFault::Kind::HugeNumber) {
            throw InputError(placeInText(text, fault.offset) +
                             ": the number is too large. Give a smaller one.");
        }
        throw jsonSyntaxError(text, fault.offset);
    }
}

} // namespace soundcheck
