#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Nothing here depends on the locale.
namespace soundcheck {

std::string lowerCase(std::string_view text);
std::string capitalised(std::string_view text);
std::string_view trimmed(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);
/// The trimmed parts, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// "a, b and c".
std::string listInWords(const std::vector<std::string>& parts, std::string_view last = "and");
/// A user's text, shortened and freed of control characters, in quotes for a message.
std::string inQuotes(std::string_view text);

/// A finite number with a decimal point, or nothing.
std::optional<double> parseNumber(std::string_view text);
/// The shortest text that reads back as the same number.
std::string exactNumber(double value);
/// A fixed number of decimals, never "-0.0".
std::string fixedNumber(double value, int decimals);
/// About three significant digits, for people: 1,234 and 48.2 and 0.53.
std::string roundedNumber(double value);
/// As roundedNumber, always with its sign.
std::string signedNumber(double value);
/// "1 seed", "1,200 seeds".
std::string counted(std::int64_t count, std::string_view noun);
/// Minutes and seconds: "84:50", or "84:50.5" with one decimal.
std::string clockTime(double seconds, int decimals = 0);

/// The choice that a mistyped word most likely meant, if any is close.
std::optional<std::string> closestWord(std::string_view word,
                                       const std::vector<std::string>& choices);
/// " Did you mean x?", or nothing.
std::string didYouMean(std::string_view word, const std::vector<std::string>& choices);

} // namespace soundcheck
