#include "model/files/text/json_tree.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/text/json_input.h"
#include "model/files/text/text_encoding.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using Kind = JsonNode::Kind;

constexpr std::string_view digits = "0123456789";
constexpr std::string_view lineEnds = "\r\n";
constexpr std::string_view overrideEnds = ";\r\n";

std::string unquoted(std::string_view literal)
{
    const std::string_view inside = literal.substr(1, literal.size() - 2);
    if (inside.find('\\') == std::string_view::npos) {
        return std::string(inside);
    }
    // JavaScript allows half a surrogate pair, which the library does not. That stays as written.
    const JsonInput parsed = JsonInput::parse(literal, nullptr, false);
    return parsed.is_string() ? parsed.get<std::string>() : std::string(inside);
}

class Scanner {
public:
    explicit Scanner(std::string_view text) : m_text(text)
    {
        if (text.size() > 2 * limits::presetBytes) { // UTF-16 may grow by half as UTF-8.
            throw InputError(fmt::format("the text is past the limit of {} MiB. Check that it is "
                                         "the one you meant.",
                                         limits::presetBytes / limits::mebibyte));
        }
    }

    JsonNode document()
    {
        skipBlanks();
        if (atEnd()) {
            throw InputError("the file is empty. It should hold JSON, such as "
                             "{\"party\": {\"interval\": 300}}.");
        }
        JsonNode root = value(0);
        skipBlanks();
        if (!atEnd()) {
            refuse();
        }
        return root;
    }

    JsonNode overrides()
    {
        JsonNode root{.end = static_cast<std::uint32_t>(m_text.size()), .kind = Kind::Object};
        for (skipBlanks(); !atEnd(); skipBlanks()) {
            if (!take(";")) {
                root.children.push_back(assignment());
            }
        }
        return root;
    }

private:
    bool atEnd() const { return m_at >= m_text.size(); }
    bool isAt(std::string_view word) const { return m_text.substr(m_at).starts_with(word); }
    bool isAtOneOf(std::string_view set) const
    {
        return !atEnd() && set.find(m_text[m_at]) != std::string_view::npos;
    }

    bool take(std::string_view word)
    {
        const bool found = isAt(word);
        m_at += found ? word.size() : 0;
        return found;
    }

    bool takeOneOf(std::string_view set)
    {
        const bool found = isAtOneOf(set);
        m_at += found ? 1 : 0;
        return found;
    }

    void moveTo(std::size_t offset) { m_at = std::min(offset, m_text.size()); }
    void skipAll(std::string_view set) { moveTo(m_text.find_first_not_of(set, m_at)); }
    void skipUntil(std::string_view set) { moveTo(m_text.find_first_of(set, m_at)); }

    [[noreturn]] void refuse() const { throw jsonSyntaxError(m_text, m_at); }
    [[noreturn]] void refuse(std::size_t offset, std::string_view reason) const
    {
        throw InputError(fmt::format("{}: {}", placeInText(m_text, offset), reason));
    }

    void expect(std::string_view word)
    {
        if (!take(word)) {
            refuse();
        }
    }

    void skipBlanks()
    {
        for (skipAll(" \t\r\n"); isAt("//") || isAt("/*"); skipAll(" \t\r\n")) {
            if (take("/*")) {
                moveTo(m_text.find("*/", m_at));
                expect("*/");
            } else {
                skipUntil(lineEnds);
            }
        }
    }

    void skipEscape()
    {
        if (takeOneOf("\"\\/bfnrt")) {
            return;
        }
        expect("u");
        for (int digit = 0; digit < 4; ++digit) {
            if (!takeOneOf("0123456789abcdefABCDEF")) {
                refuse();
            }
        }
    }

    void skipString()
    {
        expect("\"");
        while (!atEnd() && m_text[m_at] != '"') {
            if (static_cast<unsigned char>(m_text[m_at]) < ' ') {
                refuse(m_at, "a text in quotes holds a line end or a tab. Close the quotes, or "
                             "write \\n or \\t.");
            }
            if (m_text[m_at++] == '\\') {
                skipEscape();
            }
        }
        expect("\"");
    }

    void skipDigits()
    {
        if (!isAtOneOf(digits)) {
            refuse();
        }
        skipAll(digits);
    }

    void skipNumber()
    {
        take("-");
        if (!take("0")) {
            skipDigits();
        }
        if (take(".")) {
            skipDigits();
        }
        if (takeOneOf("eE")) {
            takeOneOf("+-");
            skipDigits();
        }
    }

    JsonNode member(int depth)
    {
        const std::size_t keyBegin = m_at;
        skipString();
        std::string key = unquoted(m_text.substr(keyBegin, m_at - keyBegin));
        skipBlanks();
        expect(":");
        skipBlanks();
        JsonNode node = value(depth);
        node.key = std::move(key);
        node.keyBegin = keyBegin;
        return node;
    }

    void readChildren(JsonNode& node, int depth)
    {
        if (depth > limits::jsonDepth) {
            throw jsonDepthError(m_text, node.begin);
        }
        const bool isObject = node.kind == Kind::Object;
        const std::string_view closer = isObject ? "}" : "]";
        for (skipBlanks(); !take(closer); skipBlanks()) {
            node.children.push_back(isObject ? member(depth) : value(depth));
            skipBlanks();
            if (!isAt(closer)) {
                expect(",");
            }
        }
    }

    JsonNode value(int depth)
    {
        JsonNode node;
        node.keyBegin = node.begin = m_at;
        if (takeOneOf("{[")) {
            node.kind = m_text[node.begin] == '{' ? Kind::Object : Kind::Array;
            readChildren(node, depth + 1);
        } else if (isAt("\"")) {
            node.kind = Kind::String;
            skipString();
        } else if (take("true") || take("false")) {
            node.kind = Kind::Boolean;
        } else if (!take("null")) {
            node.kind = Kind::Number;
            skipNumber();
        }
        node.end = m_at;
        return node;
    }

    /// A shell eats quotes, so whatever has none is left for its knob to read.
    JsonNode word()
    {
        JsonNode node{.kind = Kind::Word};
        node.begin = m_at;
        skipUntil(overrideEnds);
        node.end = node.begin + trimmed(m_text.substr(node.begin, m_at - node.begin)).size();
        return node;
    }

    JsonNode assignment()
    {
        const std::size_t keyBegin = m_at;
        skipUntil("=;\r\n");
        const std::string_view key = trimmed(m_text.substr(keyBegin, m_at - keyBegin));
        const bool hasEquals = take("=");
        skipAll(" \t");
        if (key.empty() || !hasEquals || atEnd() || isAtOneOf(overrideEnds)) {
            refuse(keyBegin, fmt::format("{} is not an override. Write KEY=VALUE, such as "
                                         "party.interval=240.",
                                         inQuotes(m_text.substr(keyBegin, m_at - keyBegin))));
        }
        JsonNode node = isAtOneOf("{[\"") ? value(0) : word();
        node.key = key;
        node.keyBegin = keyBegin;
        skipAll(" \t");
        if (!atEnd() && !isAtOneOf(overrideEnds)) {
            refuse(m_at, "the value has ended. Put a semicolon before the next override.");
        }
        return node;
    }

    std::string_view m_text;
    std::size_t m_at = 0;
};

} // namespace

const JsonNode* JsonNode::member(std::string_view name) const
{
    const auto found = std::ranges::find_if(
        children, [&](const JsonNode& child) { return equalIgnoringCase(child.key, name); });
    return kind != Kind::Object || found == children.end() ? nullptr : &*found;
}

JsonNode locateValues(std::string_view text)
{
    return Scanner(text).document();
}

JsonNode locateOverrides(std::string_view text)
{
    return Scanner(text).overrides();
}

std::string valueIn(std::string_view text, const JsonNode& node)
{
    const std::string_view written = text.substr(node.begin, node.end - node.begin);
    return node.kind == Kind::String ? unquoted(written) : std::string(written);
}

} // namespace soundcheck
