#include "model/report/text/plain_text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

namespace soundcheck {
namespace {

constexpr char32_t invalid = 0xFFFFFFFF;
constexpr std::string_view replacementCharacter = "\uFFFD";

struct Range {
    char32_t first;
    char32_t last;
};

/// Controls, line separators, direction overrides and non-characters.
constexpr auto unprintable = std::to_array<Range>(
    {{0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFFFE, 0xFFFF}});

constexpr auto skinTones = std::to_array<Range>({{0x1F3FB, 0x1F3FF}});

bool isIn(std::span<const Range> ranges, char32_t code)
{
    return std::ranges::any_of(
        ranges, [code](const Range& range) { return code >= range.first && code <= range.last; });
}

struct Character {
    char32_t code = invalid;
    std::size_t size = 1;
};

Character firstCharacter(std::string_view text)
{
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
    return size > 0 ? Character{static_cast<char32_t>(code), static_cast<std::size_t>(size)}
                    : Character();
}

std::string cleaned(std::string_view text, char lineBreak)
{
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const Character next = text.starts_with("\r\n") ? Character{'\n', 2} : firstCharacter(text);
        if (next.code == invalid) {
            result += replacementCharacter;
        } else if (next.code == '\n') {
            result += lineBreak;
        } else if (isIn(unprintable, next.code)) {
            result += ' ';
        } else {
            result += text.substr(0, next.size);
        }
        text.remove_prefix(next.size);
    }
    return result;
}

std::vector<std::string> partsOf(std::string_view text, char separator)
{
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

} // namespace

std::string oneLine(std::string_view text)
{
    return cleaned(text, ' ');
}

std::string printable(std::string_view text)
{
    return cleaned(text, '\n');
}

std::vector<std::string> linesOf(std::string_view text)
{
    return partsOf(printable(text), '\n');
}

int displayWidth(std::string_view line)
{
    int width = 0;
    while (!line.empty()) {
        const Character next = firstCharacter(line);
        // A control or a stray byte is shown as one character, and a skin tone joins its emoji.
        if (next.code < 0x80 || next.code == invalid) {
            ++width;
        } else if (!isIn(skinTones, next.code)) {
            width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(next.code));
        }
        line.remove_prefix(next.size);
    }
    return width;
}

std::vector<std::string> wrapped(std::string_view text, int width)
{
    std::vector<std::string> lines;
    for (const std::string& paragraph : linesOf(text)) {
        lines.emplace_back();
        int used = 0;
        for (const std::string& word : partsOf(paragraph, ' ')) {
            const int wordWidth = displayWidth(word);
            if (used > 0 && used + 1 + wordWidth > width) {
                lines.emplace_back();
                used = 0;
            } else if (used > 0) {
                lines.back() += ' ';
                ++used;
            }
            lines.back() += word;
            used += wordWidth;
        }
    }
    return lines;
}

FindingParts partsOfFinding(std::string_view finding)
{
    std::size_t end = finding.find('\n');
    if (const std::size_t stop = finding.find(". ");
        end == std::string_view::npos && stop != std::string_view::npos) {
        end = stop + 1;
    }
    return {finding.substr(0, end), end == std::string_view::npos ? "" : finding.substr(end + 1)};
}

} // namespace soundcheck
