#include "model/files/workspace/workspace_numbers.h"

#include "model/api/run_result.h"
#include "model/files/workspace/workspace_container.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace soundcheck {
namespace {

constexpr char missingFlag = '?';
constexpr char separator = ' ';

} // namespace

template <typename Number>
std::string numbersToText(const std::vector<Number>& numbers)
{
    std::string text;
    std::array<char, 32> digits{};
    for (const Number number : numbers) {
        if (!text.empty()) {
            text += separator;
        }
        if (std::isfinite(number)) {
            const auto written =
                std::to_chars(digits.data(), digits.data() + digits.size(), number);
            text.append(digits.data(), written.ptr - digits.data());
        } else {
            text += missingFlag;
        }
    }
    return text;
}

template <typename Number>
std::vector<Number> numbersFromText(std::string_view text)
{
    std::vector<Number> numbers(text.empty() ? 0 : std::ranges::count(text, separator) + 1);
    const char* next = text.data();
    const char* const end = next + text.size();
    for (Number& number : numbers) {
        bool isGood = true;
        if (next != end && *next == missingFlag) {
            number = static_cast<Number>(missing);
            ++next;
        } else {
            const auto read = std::from_chars(next, end, number);
            isGood = read.ec == std::errc() && std::isfinite(number);
            next = read.ptr;
        }
        if (!isGood || (next != end && *next != separator)) {
            refuseDamagedWorkspace("a result is not a number");
        }
        next += next != end ? 1 : 0;
    }
    return numbers;
}

template std::string numbersToText(const std::vector<float>&);
template std::string numbersToText(const std::vector<double>&);
template std::vector<float> numbersFromText(std::string_view);
template std::vector<double> numbersFromText(std::string_view);

} // namespace soundcheck
