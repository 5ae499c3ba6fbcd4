#include "model/files/text/json_text.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/text/json_input.h"
#include "model/files/text/text_encoding.h"

#include <QByteArrayView>

#include <algorithm>
#include <optional>

namespace soundcheck {
namespace {

/// Decoding takes five times a text's size, so it is spared where it would change nothing.
std::string decoded(std::string bytes)
{
    constexpr std::string_view byteOrderMark = "\uFEFF";
    if (bytes.find('\0') != std::string::npos || !QByteArrayView(bytes).isValidUtf8()) {
        return decodeText(bytes).text;
    }
    bytes.erase(0, bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    return bytes;
}

/// The end of the string or comment that starts at `at`, or `at` if none does.
std::size_t endOfLiteral(std::string_view text, std::size_t at)
{
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) {
        return std::min(text.find('\n', at), text.size());
    }
    if (rest.starts_with("/*")) {
        return std::min(text.find("*/", at + 2), text.size()) + 1;
    }
    if (rest.starts_with('"')) {
        for (++at; at < text.size() && text[at] != '"'; ++at) {
            at += text[at] == '\\' ? 1 : 0;
        }
    }
    return at;
}

/// Blanks trailing commas, which the parser refuses, and checks the depth, which it does not.
void tidy(std::string& text)
{
    int depth = 0;
    std::optional<std::size_t> lastComma;
    for (std::size_t at = 0; at < text.size(); at = endOfLiteral(text, at) + 1) {
        const char letter = text[at];
        if ((letter == '{' || letter == '[') && ++depth > limits::jsonDepth) {
            throw jsonDepthError(text, at);
        }
        if (letter == '}' || letter == ']') {
            --depth;
            if (lastComma) {
                text[*lastComma] = ' ';
            }
        }
        if (std::string_view(" \t\r\n/").find(letter) == std::string_view::npos) {
            lastComma = letter == ',' ? std::optional(at) : std::nullopt;
        }
    }
    // The parser would find this too, but could copy all of a large text into its message.
    if (depth > 0 && text.size() > limits::presetBytes) {
        throw jsonSyntaxError(text, text.size());
    }
}

} // namespace

std::string tidiedJson(std::string bytes)
{
    std::string text = decoded(std::move(bytes));
    if (trimmed(text).empty()) {
        throw InputError("the file is empty. It should hold JSON.");
    }
    // Old Macs end a line, and so a comment, with a carriage return alone.
    if (text.find('\n') == std::string::npos) {
        std::ranges::replace(text, '\r', '\n');
    }
    tidy(text);
    return text;
}

} // namespace soundcheck
