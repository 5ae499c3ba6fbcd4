#include "model/base/text.h"
#include "model/files/data/data_tree.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>

// No library for INI says where a value stands, or reads Godot's values, which span lines.
namespace soundcheck {
namespace {

/// Godot's heading has attributes: [node name="Hero" parent="."].
std::string sectionName(std::string_view heading)
{
    static const QRegularExpression name(R"re(\sname="([^"]+)")re");
    static const QRegularExpression id(R"re(\sid="?([^\s"]+))re");
    if (heading.find('=') == std::string_view::npos) {
        return std::string(trimmed(heading));
    }
    const QString text = QString::fromUtf8(heading).trimmed();
    if (const QRegularExpressionMatch match = name.match(text); match.hasMatch()) {
        return match.captured(1).toStdString();
    }
    return (text.section(' ', 0, 0) + ' ' + id.match(text).captured(1)).trimmed().toStdString();
}

/// Reads one of Godot's values: a string, a word, a list, a dictionary or Vector2( 1, 2 ).
class VariantReader {
public:
    VariantReader(std::string_view text, std::size_t at) : m_text(text), m_at(at) {}

    std::size_t end() const { return m_at; }

    /// Nothing if it is not one, or is never closed.
    std::optional<DataNode> value(std::size_t depth = 0)
    {
        checkDataDepth(depth, m_text, m_at);
        if (take('"')) {
            return quoted();
        }
        const std::size_t begin = m_at;
        m_at = std::min(m_text.find_first_of(" \t\r\n,:;#()[]{}\"", m_at), m_text.size());
        const std::string_view word = m_text.substr(begin, m_at - begin);
        if (word == "Array" || word == "Dictionary") { // Array[int]([1, 2])
            return typed(depth);
        }
        if (take('(')) {
            std::optional<DataNode> call = items(')', depth);
            return call && word.ends_with("Resource") ? DataNode() : std::move(call);
        }
        if (word == "&" || word == "^") { // These mark a name and a path.
            return value(depth + 1);
        }
        if (!word.empty()) {
            return plainNode({}, word, begin);
        }
        return take('[') ? items(']', depth) : take('{') ? items('}', depth) : std::nullopt;
    }

private:
    bool take(char letter)
    {
        const bool found = m_at < m_text.size() && m_text[m_at] == letter;
        m_at += found ? 1 : 0;
        return found;
    }

    void skipBlanks() { m_at = std::min(m_text.find_first_not_of(" \t\r\n", m_at), m_text.size()); }

    std::optional<DataNode> quoted()
    {
        for (const std::size_t begin = m_at; m_at < m_text.size(); ++m_at) {
            if (take('"')) {
                return DataNode{.text = std::string(m_text.substr(begin, m_at - 1 - begin))};
            }
            take('\\');
        }
        return std::nullopt;
    }

    std::optional<DataNode> typed(std::size_t depth)
    {
        if (!take('[') || !items(']', depth) || !take('(')) {
            return std::nullopt;
        }
        std::optional<DataNode> inner = value(depth + 1);
        return take(')') ? std::move(inner) : std::nullopt;
    }

    std::optional<DataNode> items(char closer, std::size_t depth)
    {
        DataNode list;
        for (skipBlanks(); !take(closer); skipBlanks()) {
            std::optional<DataNode> item = value(depth + 1);
            skipBlanks();
            if (item && take(':')) {
                const std::string key = item->text;
                skipBlanks();
                item = value(depth + 1);
                if (item) {
                    item->key = key;
                }
                skipBlanks();
            }
            if (!item || (!take(',') && m_text.substr(m_at, 1) != std::string_view(&closer, 1))) {
                return std::nullopt;
            }
            list.children.push_back(std::move(*item));
        }
        return list;
    }

    std::string_view m_text;
    std::size_t m_at;
};

class IniReader {
public:
    explicit IniReader(std::string_view text) : m_text(text), m_isGodots(text.starts_with("[gd_"))
    {
    }

    DataNode read()
    {
        for (std::size_t at = 0; at < m_text.size();) {
            const std::size_t begin = std::min(m_text.find_first_not_of(" \t", at), m_text.size());
            at = readLine(begin, begin > at) + 1;
        }
        return std::move(m_root);
    }

private:
    std::size_t lineEnd(std::size_t at) const
    {
        return std::min(m_text.find_first_of("\r\n", at), m_text.size());
    }

    /// Gives the end of the last line that it used.
    std::size_t readLine(std::size_t begin, bool isIndented)
    {
        const std::size_t end = lineEnd(begin);
        const std::string_view line = m_text.substr(begin, end - begin);
        if (line.empty() || std::string_view(";#!").find(line.front()) != line.npos ||
            line.starts_with("//")) {
            return end;
        }
        if (line.starts_with('[')) {
            openSection(line, begin);
            return end;
        }
        const std::size_t sign = line.find('=') != line.npos ? line.find('=') : line.find(':');
        if (sign != line.npos) {
            return readValue(trimmed(line.substr(0, sign)), begin + sign + 1, end);
        }
        if (!isIndented) { // One that is indented carries on the value above.
            refuseDataAt(m_text, begin,
                         fmt::format("{} is neither KEY=VALUE, a [section] nor a comment. Correct "
                                     "it, or give the file a \"pattern\".",
                                     inQuotes(line)));
        }
        return end;
    }

    /// A section that comes again is carried on.
    void openSection(std::string_view line, std::size_t begin)
    {
        const std::size_t close = m_isGodots ? line.rfind(']') : line.find(']');
        if (close == std::string_view::npos) {
            refuseDataAt(m_text, begin, "this section's name is never closed. End it with ].");
        }
        std::string name = sectionName(line.substr(1, close - 1));
        if (const int uses = ++m_uses[name]; uses > 1 && m_isGodots) {
            name += fmt::format(" {}", uses); // Two of Godot's nodes may share a name.
        }
        const auto [known, isNew] = m_sections.emplace(name, m_root.children.size());
        if (isNew) {
            m_root.children.push_back({.key = name});
        }
        m_section = known->second;
    }

    std::size_t readValue(std::string_view key, std::size_t begin, std::size_t end)
    {
        begin = std::min(m_text.find_first_not_of(" \t", begin), end);
        VariantReader reader(m_spansLines ? m_text : m_text.substr(0, end), begin);
        std::optional<DataNode> node = reader.value();
        const std::size_t last = lineEnd(reader.end());
        const std::string_view rest =
            node ? trimmed(m_text.substr(reader.end(), last - reader.end())) : "";
        if (node && (rest.empty() || rest.starts_with(';') || rest.starts_with('#') ||
                     rest.starts_with("//"))) {
            // INI has no types, so a number in quotes is still a number.
            if (!m_isGodots && m_text[begin] == '"' && parseNumber(node->text)) {
                node = plainNodeAt({}, m_text, begin + 1, reader.end() - 1);
            }
            node->key =
                key.size() > 1 && key.starts_with('"') ? key.substr(1, key.size() - 2) : key;
            (m_section ? m_root.children[*m_section] : m_root).children.push_back(std::move(*node));
            return last;
        }
        if (m_isGodots) {
            refuseDataAt(m_text, begin,
                         "this value cannot be read. Check its quotes and brackets.");
        }
        // Plain text may open a quote or a bracket and never close it.
        m_spansLines = m_spansLines && reader.end() <= end;
        return end;
    }

    std::string_view m_text;
    bool m_isGodots;
    bool m_spansLines = true;
    DataNode m_root;
    std::map<std::string, std::size_t> m_sections; ///< Their places among the root's children.
    std::map<std::string, int> m_uses;
    std::optional<std::size_t> m_section;
};

} // namespace

DataNode iniTree(std::string_view text)
{
    return IniReader(text).read();
}

} // namespace soundcheck
