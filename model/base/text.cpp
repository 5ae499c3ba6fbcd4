#include "model/base/text.h"

#include "model/base/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace soundcheck {
namespace {

constexpr std::size_t longestQuote = 60;

char lowerLetter(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool continuesCharacter(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

std::string withThousands(std::string digits)
{
    const int first = digits.starts_with('-') ? 1 : 0;
    for (int at = static_cast<int>(digits.size()) - 3; at > first; at -= 3) {
        digits.insert(at, ",");
    }
    return digits;
}

std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column <= b.size(); ++column) {
            const std::size_t replaced = diagonal + (letter == b[column - 1] ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string lowerCase(std::string_view text)
{
    std::string result(text);
    std::ranges::transform(result, result.begin(), lowerLetter);
    return result;
}

std::string capitalised(std::string_view text)
{
    std::string result(text);
    if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') {
        result[0] = static_cast<char>(result[0] - 'a' + 'A');
    }
    return result;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

bool equalIgnoringCase(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, {}, lowerLetter, lowerLetter);
}

std::vector<std::string> split(std::string_view text, char separator)
{
    std::vector<std::string> parts;
    while (true) {
        const std::size_t end = text.find(separator);
        parts.emplace_back(trimmed(text.substr(0, end)));
        if (end == std::string_view::npos) {
            return parts;
        }
        text.remove_prefix(end + 1);
    }
}

std::string join(const std::vector<std::string>& parts, std::string_view separator)
{
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string listInWords(const std::vector<std::string>& parts, std::string_view last)
{
    if (parts.size() < 2) {
        return join(parts, "");
    }
    return fmt::format("{} {} {}", fmt::join(parts.begin(), parts.end() - 1, ", "), last,
                       parts.back());
}

std::string inQuotes(std::string_view text)
{
    std::size_t kept = std::min(text.size(), longestQuote);
    while (kept > 0 && kept < text.size() && continuesCharacter(text[kept])) {
        --kept;
    }
    std::string shown = withoutDirectionControls(text.substr(0, kept));
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
    return fmt::format("\"{}{}\"", shown, kept < text.size() ? "…" : "");
}

std::optional<double> parseNumber(std::string_view text)
{
    std::string digits(trimmed(text));
    constexpr std::string_view typesetMinus = "−";
    if (digits.starts_with(typesetMinus)) {
        digits.replace(0, typesetMinus.size(), "-");
    } else if (digits.starts_with('+') && !digits.starts_with("+-")) {
        digits.erase(0, 1);
    }
    double value = 0;
    const char* end = digits.data() + digits.size();
    const auto result = std::from_chars(digits.data(), end, value);
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value + 0.0; // Turns -0 into 0.
}

std::string exactNumber(double value)
{
    return fmt::format("{}", value + 0.0);
}

std::string fixedNumber(double value, int decimals)
{
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos) {
        text.erase(0, 1);
    }
    return text;
}

std::string roundedNumber(double value)
{
    if (!std::isfinite(value)) {
        return "–";
    }
    const double size = std::abs(value);
    if (size >= 99.95 || value == std::round(value)) {
        return withThousands(fixedNumber(value, 0));
    }
    if (size < 0.0995) {
        return fmt::format("{:.2g}", value);
    }
    return fixedNumber(value, size >= 0.995 ? 1 : 2);
}

std::string signedNumber(double value)
{
    if (value == 0 || !std::isfinite(value)) {
        return roundedNumber(value);
    }
    return (value > 0 ? "+" : "−") + roundedNumber(std::abs(value));
}

std::string counted(std::int64_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", withThousands(std::to_string(count)), noun,
                       count == 1 ? "" : "s");
}

std::string clockTime(double seconds, int decimals)
{
    const auto perSecond = static_cast<std::int64_t>(std::pow(10, decimals));
    const auto ticks = static_cast<std::int64_t>(std::floor(seconds * perSecond + 1e-6));
    const std::int64_t whole = ticks / perSecond;
    std::string text = fmt::format("{}:{:02}", whole / 60, whole % 60);
    if (decimals > 0) {
        text += fmt::format(".{:0{}}", ticks % perSecond, decimals);
    }
    return text;
}

std::optional<std::string> closestWord(std::string_view word,
                                       const std::vector<std::string>& choices)
{
    const std::string typed = lowerCase(word.substr(0, longestQuote));
    std::optional<std::string> best;
    std::size_t bestDistance = std::max<std::size_t>(2, typed.size() / 3) + 1;
    for (const std::string& choice : choices) {
        const std::string known = lowerCase(choice);
        std::size_t distance = editDistance(typed, known);
        // People often type only the last part of a dotted id.
        if (known.ends_with("." + typed)) {
            distance = std::min<std::size_t>(distance, 1);
        }
        if (distance < bestDistance) {
            bestDistance = distance;
            best = choice;
        }
    }
    return best;
}

std::string didYouMean(std::string_view word, const std::vector<std::string>& choices)
{
    const auto guess = closestWord(word, choices);
    return guess ? fmt::format(" Did you mean {}?", *guess) : std::string();
}

} // namespace soundcheck
