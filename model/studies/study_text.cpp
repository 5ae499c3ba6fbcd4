#include "model/studies/study_text.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace soundcheck {

std::string plainNumber(double value)
{
    const std::string exact = exactNumber(value);
    constexpr std::size_t longestExact = 5;
    return exact.size() <= longestExact ? exact : roundedNumber(value);
}

Cell plainCell(double value)
{
    return {plainNumber(value), value};
}

Cell measuredCell(double value)
{
    return std::isnan(value) ? Cell(noValue) : Cell(roundedNumber(value), value);
}

Cell meanCell(const Summary& summary)
{
    if (summary.count == 0) {
        return noValue;
    }
    const int decimals = std::abs(summary.mean) < 100 ? 1 : 0;
    std::string text = (summary.atLeast ? "≥ " : "") + fixedNumber(summary.mean, decimals);
    if (!std::isnan(summary.high)) {
        text += " ± " + fixedNumber(summary.high - summary.mean, decimals);
    }
    return {text, summary.mean};
}

std::string percentText(double share)
{
    if (std::isnan(share)) {
        return noValue;
    }
    // Rounding must not turn "nearly all" into "all", nor "a few" into "none".
    const bool nearAnEnd = (share > 0 && share < 0.01) || (share > 0.99 && share < 1);
    return fixedNumber(100 * share, nearAnEnd ? 1 : 0) + "%";
}

std::string meanInWords(const Summary& summary, std::string_view unit)
{
    std::string text = fmt::format("{} {}", meanText(summary), unit);
    if (summary.high > summary.low) {
        text += fmt::format(" (95% interval {})", intervalText(summary));
    }
    return text;
}

ChartPoint meanPoint(double x, const Summary& summary)
{
    return {x, summary.mean, summary.low, summary.high,
            summary.atLeast ? "at least: some runs reached the cap" : ""};
}

} // namespace soundcheck
