#include "model/report/text/plain_text.h"

#include <algorithm>
#include <array>
#include <bit>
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

// wcwidth() would know more scripts, but its answer depends on the locale.
constexpr auto zeroWidth = std::to_array<Range>({
    {0x0300, 0x036F},
    {0x0483, 0x0489},
    {0x0591, 0x05BD},
    {0x064B, 0x065F},
    {0x1AB0, 0x1AFF},
    {0x1DC0, 0x1DFF},
    {0x200B, 0x200F},
    {0x2060, 0x2064},
    {0x20D0, 0x20FF},
    {0x3099, 0x309A},
    {0xFE00, 0xFE0F},
    {0xFE20, 0xFE2F},
    {0xFEFF, 0xFEFF},
    {0x1F3FB, 0x1F3FF},
    {0xE0000, 0xE0FFF},
});

constexpr auto doubleWidth = std::to_array<Range>({
    {0x1100, 0x115F},   {0x231A, 0x231B},   {0x23E9, 0x23EC},   {0x23F0, 0x23F0},
    {0x23F3, 0x23F3},   {0x2614, 0x2615},   {0x2648, 0x2653},   {0x26A1, 0x26A1},
    {0x26D4, 0x26D4},   {0x2705, 0x2705},   {0x2728, 0x2728},   {0x274C, 0x274C},
    {0x2753, 0x2757},   {0x2B50, 0x2B50},   {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},
    {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},   {0xFF00, 0xFF60},   {0xFFE0, 0xFFE6},
    {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF}, {0x1F7E0, 0x1F7F0}, {0x1F90C, 0x1F9FF},
    {0x1FA70, 0x1FAFF}, {0x20000, 0x3FFFD},
});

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
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return {lead, 1};
    }
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size < 2 || size > 4 || size > text.size()) {
        return {};
    }
    char32_t code = lead & (0x7F >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if ((byte & 0xC0) != 0x80) {
            return {};
        }
        code = code << 6 | (byte & 0x3F);
    }
    constexpr std::array<char32_t, 5> leastForSize{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < leastForSize.at(size) || code > 0x10FFFF || surrogate) {
        return {};
    }
    return {code, size};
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
        if (next.code < 0x80) {
            ++width;
        } else if (!isIn(zeroWidth, next.code)) {
            width += isIn(doubleWidth, next.code) ? 2 : 1;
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
