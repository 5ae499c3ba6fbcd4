#include "model/base/text.h"
#include "model/files/data/data_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

// Wesnoth's markup, as it is written. Macros are passed over and not expanded, so the values in a
// #define go by its name.
namespace soundcheck {
namespace {

class WmlReader {
public:
    explicit WmlReader(std::string_view text) : m_text(text) {}

    DataNode read()
    {
        for (skipAll(" \t\r\n"); m_at < m_text.size(); skipAll(" \t\r\n")) {
            if (isAt("#")) {
                directive();
            } else if (isAt("[")) {
                tag();
            } else if (!skipEnclosed()) {
                attribute();
            }
        }
        if (m_open.size() > 1 && !m_hasBranches && !m_hasMacros) {
            refuseDataAt(m_text, m_open.back().begin,
                         fmt::format("{} is never closed. Close it, or remove it.",
                                     inQuotes(m_open.back().key)));
        }
        closeDownTo(1);
        return std::move(m_open.front());
    }

private:
    bool isAt(std::string_view word) const { return m_text.substr(m_at).starts_with(word); }
    void moveTo(std::size_t offset) { m_at = std::min(offset, m_text.size()); }
    void skipAll(std::string_view set) { moveTo(m_text.find_first_not_of(set, m_at)); }
    void skipUntil(std::string_view set) { moveTo(m_text.find_first_of(set, m_at)); }

    [[noreturn]] void refuseOpen(std::size_t begin, std::string_view closer) const
    {
        refuseDataAt(m_text, begin, fmt::format("this is never closed. End it with {}.", closer));
    }

    /// Passes a string, a macro's call or a block of Lua, if one starts here. All may span lines.
    bool skipEnclosed(std::size_t depth = 0)
    {
        const std::size_t begin = m_at;
        if (isAt("<<")) {
            moveTo(m_text.find(">>", m_at));
            if (!isAt(">>")) {
                refuseOpen(begin, ">>");
            }
            m_at += 2;
            return true;
        }
        if (!isAt("\"") && !isAt("{")) {
            return false;
        }
        checkDataDepth(depth, m_text, m_at);
        const bool isString = m_text[m_at++] == '"';
        m_hasMacros = m_hasMacros || (!isString && depth == 0 && m_open.size() == 1);
        const std::string_view closer = isString ? "\"" : "}";
        while (!isAt(closer)) {
            if (m_at == m_text.size()) {
                refuseOpen(begin, closer);
            }
            if (!isString && isAt("#")) {
                skipUntil("\r\n");
            } else if (isString || !skipEnclosed(depth + 1)) {
                ++m_at;
            }
        }
        ++m_at;
        return true;
    }

    void open(DataNode node)
    {
        checkDataDepth(m_open.size(), m_text, m_at);
        m_open.push_back(std::move(node));
    }

    void closeDownTo(std::size_t depth)
    {
        while (m_open.size() > depth) {
            DataNode node = std::move(m_open.back());
            m_open.pop_back();
            m_open.back().children.push_back(std::move(node));
        }
    }

    void directive()
    {
        const std::size_t begin = m_at;
        skipUntil("\r\n");
        const std::vector<std::string> words = split(m_text.substr(begin, m_at - begin), ' ');
        if (words.front() == "#define" && words.size() > 1 && m_definition == 0) {
            m_definition = m_open.size();
            open({.key = words[1], .begin = begin});
        } else if (words.front().starts_with("#enddef") && m_definition > 0) {
            closeDownTo(std::exchange(m_definition, 0));
        } else if (words.front().starts_with("#if")) {
            m_hasBranches = true;
        }
    }

    void tag()
    {
        const std::size_t begin = m_at;
        skipUntil("]\r\n");
        if (!isAt("]")) {
            if (m_definition == 0) {
                refuseOpen(begin, "]");
            }
            return; // A macro's body may be a formula.
        }
        const std::string_view name = m_text.substr(begin + 1, m_at++ - begin - 1);
        if (name.starts_with('/')) {
            close(name.substr(1), begin);
        } else {
            open({.key = std::string(name.substr(name.starts_with('+') ? 1 : 0)),
                  .begin = begin,
                  .isElement = true});
        }
    }

    /// A macro or a branch of #ifdef may hold one half of a pair of tags.
    void close(std::string_view name, std::size_t begin)
    {
        const bool mayBeUneven = m_definition > 0 || m_hasBranches || m_hasMacros;
        if (m_open.back().key != name && !mayBeUneven) {
            refuseDataAt(m_text, begin,
                         fmt::format("this closes {}, which is not the tag that is open. Check the "
                                     "tags above it.",
                                     inQuotes(name)));
        }
        for (std::size_t depth = m_open.size() - 1; depth > m_definition; --depth) {
            if (m_open[depth].key == name) {
                closeDownTo(depth);
                return;
            }
        }
    }

    void attribute()
    {
        const std::size_t keyBegin = m_at;
        skipUntil("=#\"{<[\r\n");
        if (!isAt("=")) { // A macro's body may be any text.
            moveTo(std::max(m_at, keyBegin + 1));
            return;
        }
        const std::vector<std::string> keys = split(m_text.substr(keyBegin, m_at - keyBegin), ',');
        std::size_t begin = ++m_at;
        while (m_at < m_text.size() && !isAt("\n") && !isAt("\r") && !isAt("#")) {
            m_at += skipEnclosed(1) ? 0 : 1;
        }
        // x,y=3,4 gives each key its own value, and the last takes what is left.
        for (std::size_t index = 0; index < keys.size() && begin <= m_at; ++index) {
            const std::size_t comma = m_text.substr(0, m_at).find(',', begin);
            const std::size_t end = index + 1 == keys.size() ? m_at : std::min(comma, m_at);
            add(keys[index], begin, end);
            begin = end + 1;
        }
    }

    void add(const std::string& key, std::size_t begin, std::size_t end)
    {
        DataNode node = plainNodeAt(key, m_text, begin, end);
        const std::size_t quote = node.text.find('"');
        if (node.text.ends_with('"') && node.text.find('"', quote + 1) == node.text.size() - 1 &&
            node.text.find_first_not_of("_ ") == quote) {
            node = plainNodeAt(key, m_text, node.begin + quote + 1, node.end - 1);
        }
        m_open.back().children.push_back(std::move(node));
    }

    std::string_view m_text;
    std::size_t m_at = 0;
    std::vector<DataNode> m_open = std::vector<DataNode>(1);
    std::size_t m_definition = 0; ///< The depth of the #define that is open, or 0.
    bool m_hasBranches = false;
    bool m_hasMacros = false; ///< Called outside every tag, where one may open a tag.
};

} // namespace

DataNode wmlTree(std::string_view text)
{
    return WmlReader(text).read();
}

} // namespace soundcheck
