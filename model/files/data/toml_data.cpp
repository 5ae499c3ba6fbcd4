#include "model/files/data/data_tree.h"

#include <QByteArray>

#include <fmt/format.h>
#include <toml++/toml.h>

namespace soundcheck {
namespace {

constexpr char maskSign = '~';

/// The text as the library is given it, with each byte beyond ASCII spelt out. Version 3.3 has
/// undefined behaviour on some letters that stand outside quotes.
class TomlPlaces {
public:
    explicit TomlPlaces(std::string_view text)
    {
        for (std::size_t at = 0; at < text.size(); ++at) {
            const auto byte = static_cast<unsigned char>(text[at]);
            m_masked += byte < 0x80 && byte != maskSign ? std::string(1, text[at])
                                                        : fmt::format("{}{:02X}", maskSign, byte);
            m_characters.resize(m_masked.size(), at);
            if (byte == '\n') {
                m_lines.push_back(m_characters.size());
            }
        }
        m_characters.push_back(text.size());
    }

    std::string_view masked() const { return m_masked; }

    static std::string unmasked(std::string_view text)
    {
        return QByteArray::fromPercentEncoding(QByteArrayView(text).toByteArray(), maskSign)
            .toStdString();
    }

    /// The library gives a place as a line and a count of characters.
    std::size_t offsetOf(toml::source_position place) const
    {
        const std::size_t line = std::clamp<std::size_t>(place.line, 1, m_lines.size()) - 1;
        return m_characters[std::min(m_lines[line] + place.column - 1, m_characters.size() - 1)];
    }

private:
    std::string m_masked;
    std::vector<std::uint32_t> m_characters; ///< The offset of each in the real text.
    std::vector<std::size_t> m_lines{0};     ///< The first character of each.
};

DataNode tomlScalar(std::string_view text, std::size_t begin, const toml::node& node)
{
    const std::size_t end = std::min(text.find_first_of(" \t\r\n,]}#", begin), text.size());
    std::string digits(text.substr(begin, end - begin));
    std::erase(digits, '_');
    DataNode data =
        plainNode({}, node.is_integer() ? std::to_string(**node.as_integer()) : digits, begin);
    data.end = end;
    return data;
}

DataNode dataOfToml(std::string_view text, const TomlPlaces& places, const toml::node& node,
                    std::size_t depth)
{
    const std::size_t begin = places.offsetOf(node.source().begin);
    checkDataDepth(depth, text, begin);
    if (node.is_number() || node.is_boolean()) {
        return tomlScalar(text, begin, node);
    }
    DataNode data{.text = TomlPlaces::unmasked(node.value_or(std::string()))};
    if (const toml::table* table = node.as_table()) {
        for (const auto& [key, child] : *table) {
            data.children.push_back(dataOfToml(text, places, child, depth + 1));
            data.children.back().key = TomlPlaces::unmasked(key.str());
        }
    } else if (const toml::array* array = node.as_array()) {
        for (const toml::node& child : *array) {
            data.children.push_back(dataOfToml(text, places, child, depth + 1));
        }
    }
    return data;
}

} // namespace

DataNode tomlTree(std::string_view text)
{
    const TomlPlaces places(text);
    try {
        return dataOfToml(text, places, toml::parse(places.masked()), 0);
    } catch (const toml::parse_error& error) {
        refuseDataAt(text, places.offsetOf(error.source().begin),
                     fmt::format("this is not valid TOML ({}). Correct it.", error.description()));
    }
}

} // namespace soundcheck
