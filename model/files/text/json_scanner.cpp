#include "model/files/text/json_scanner.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/text/text_encoding.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::string_view lineEnds = "\r\n";
constexpr std::string_view overrideEnds = ";\r\n";

std::string adviceAt(std::string_view text, std::size_t offset)
{
    if (offset >= text.size()) {
        return "the file ends too soon. It may have been cut off: close every bracket and quote.";
    }
    const std::string_view rest = text.substr(offset);
    if (rest.starts_with("“") || rest.starts_with("”") || rest.starts_with('\'')) {
        return "JSON needs plain double quotes. Retype this one as \".";
    }
    if (rest.starts_with("<<<<<<<")) {
        return "a merge left its conflict here. Keep one side, and remove the markers.";
    }
    if (rest.starts_with('#')) {
        return "a comment in JSON starts with //. Replace the #.";
    }
    if (rest.starts_with("\u00A0")) {
        return "this is a no-break space. Retype it as a plain one.";
    }
    const std::size_t lineStart = text.substr(0, offset).find_last_of('\n') + 1;
    const std::size_t from = text.size() < 60 || offset - lineStart < 40 ? lineStart : offset;
    const std::string_view line = text.substr(from, text.find('\n', from) - from);
    return fmt::format(
        "{} is not valid JSON. Look here and just before for a missing comma, quote or "
        "bracket. Decimals take a point, and true and false are in lower case.",
        inQuotes(trimmed(line)));
}

class Scanner {
public:
    Scanner(std::string_view text, JsonListener& listener) : m_text(text), m_listener(listener) {}

    void document()
    {
        skipBlanks();
        if (atEnd()) {
            throw InputError("the file is empty. It should hold JSON.");
        }
        value(0);
        skipBlanks();
        if (!atEnd()) {
            refuse();
        }
    }

    void overrides()
    {
        m_listener.open(JsonKind::Object, 0);
        for (skipBlanks(); !atEnd(); skipBlanks()) {
            if (!take(";")) {
                assignment();
            }
        }
        m_listener.close(JsonKind::Object, m_text.size());
    }

private:
    bool atEnd() const { return m_at >= m_text.size(); }
    bool isAt(char letter) const { return !atEnd() && m_text[m_at] == letter; }
    bool isAtDigit() const { return !atEnd() && m_text[m_at] >= '0' && m_text[m_at] <= '9'; }
    bool isAt(std::string_view word) const { return m_text.substr(m_at).starts_with(word); }
    bool isAtOneOf(std::string_view set) const
    {
        return !atEnd() && std::ranges::find(set, m_text[m_at]) != set.end();
    }

    bool take(std::string_view word)
    {
        const bool found = isAt(word.front()) && (word.size() == 1 || isAt(word));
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
    void skipAll(std::string_view set)
    {
        while (takeOneOf(set)) {
        }
    }
    void skipUntil(std::string_view set) { moveTo(m_text.find_first_of(set, m_at)); }

    [[noreturn]] void refuse() const { refuse(m_at, adviceAt(m_text, m_at)); }
    [[noreturn]] void refuse(std::size_t offset, std::string_view reason) const
    {
        throw JsonSyntaxError(fmt::format("{}: {}", placeInText(m_text, offset), reason), offset);
    }

    void expect(std::string_view word)
    {
        if (!take(word)) {
            refuse();
        }
    }

    void skipBlanks()
    {
        for (skipAll(" \t\r\n"); isAt('/') && (isAt("//") || isAt("/*")); skipAll(" \t\r\n")) {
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
        if (!isAtDigit()) {
            refuse();
        }
        while (isAtDigit()) {
            ++m_at;
        }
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

    void key()
    {
        const std::size_t begin = m_at;
        skipString();
        m_listener.key(unquoted(m_text.substr(begin, m_at - begin), m_key), begin);
        skipBlanks();
        expect(":");
        skipBlanks();
    }

    void container(JsonKind kind, int depth)
    {
        if (depth > limits::jsonDepth) {
            throw InputError(fmt::format("{}: the JSON is nested past the limit of {} deep. Check "
                                         "that it is the file you meant.",
                                         placeInText(m_text, m_at), limits::jsonDepth));
        }
        m_listener.open(kind, m_at++);
        const std::string_view closer = kind == JsonKind::Object ? "}" : "]";
        for (skipBlanks(); !take(closer); skipBlanks()) {
            if (kind == JsonKind::Object) {
                key();
            }
            value(depth);
            skipBlanks();
            if (!isAt(closer.front())) {
                expect(",");
            }
        }
        m_listener.close(kind, m_at);
    }

    JsonKind skipPlain()
    {
        if (isAt('"')) {
            skipString();
            return JsonKind::Text;
        }
        if (take("true") || take("false")) {
            return JsonKind::Flag;
        }
        if (take("null")) {
            return JsonKind::Null;
        }
        skipNumber();
        return JsonKind::Number;
    }

    void value(int depth)
    {
        if (isAtOneOf("{[")) {
            container(isAt('{') ? JsonKind::Object : JsonKind::List, depth + 1);
        } else {
            const std::size_t begin = m_at;
            const JsonKind kind = skipPlain();
            m_listener.plain(kind, begin, m_at);
        }
    }

    /// A shell eats quotes, so whatever has none is left for its knob to read.
    void word()
    {
        const std::size_t begin = m_at;
        skipUntil(overrideEnds);
        m_listener.plain(JsonKind::Word, begin,
                         begin + trimmed(m_text.substr(begin, m_at - begin)).size());
    }

    void assignment()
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
        m_listener.key(key, keyBegin);
        if (isAtOneOf("{[\"")) {
            value(0);
        } else {
            word();
        }
        skipAll(" \t");
        if (!atEnd() && !isAtOneOf(overrideEnds)) {
            refuse(m_at, "the value has ended. Put a semicolon before the next override.");
        }
    }

    std::string_view m_text;
    JsonListener& m_listener;
    std::string m_key;
    std::size_t m_at = 0;
};

} // namespace

void scanJson(std::string_view text, JsonListener& listener)
{
    Scanner(text, listener).document();
}

void scanOverrides(std::string_view text, JsonListener& listener)
{
    Scanner(text, listener).overrides();
}

std::string_view unquoted(std::string_view literal, std::string& buffer)
{
    const std::string_view inside = literal.substr(1, literal.size() - 2);
    if (inside.find('\\') == std::string_view::npos) {
        return inside;
    }
    // JavaScript allows half a surrogate pair, which the library does not. That stays as written.
    const nlohmann::json parsed = nlohmann::json::parse(literal, nullptr, false);
    buffer = parsed.is_string() ? parsed.get<std::string>() : std::string(inside);
    return buffer;
}

} // namespace soundcheck
