#include "model/base/text.h"
#include "model/lab/statistics.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

double scaleFor(double toPercent)
{
    return toPercent > 0 ? toPercent : 1;
}

std::string signedWithin(double value, double width, const char* plus)
{
    return (value < 0 ? "−" : value > 0 ? plus : "") + numberWithin(std::abs(value), width);
}

std::string openInterval(double low, double high, bool openAbove, bool openBelow)
{
    if (std::isnan(low) || openAbove == openBelow) {
        return intervalText(low, high);
    }
    return openAbove ? signedWithin(low, high - low, "") + " or more"
                     : signedWithin(high, high - low, "") + " or less";
}

} // namespace

std::string withUnit(const std::string& figure, const std::string& unit)
{
    return unit.empty() || unit == "%" ? figure + unit : figure + " " + unit;
}

std::string numberWithin(double value, double width)
{
    constexpr double mostDecimals = 12;
    std::string usual = roundedNumber(value);
    const bool isOnlyRounding = std::abs(width) < 1e-11 * std::abs(value);
    if (!std::isnormal(width) || isOnlyRounding || !std::isfinite(value) ||
        value == std::round(value)) {
        return usual;
    }
    // The range spans at least two steps of the last digit.
    const double needed = std::min(mostDecimals, std::ceil(-std::log10(std::abs(width) / 2)));
    const std::size_t point = usual.find('.');
    const auto decimals =
        static_cast<double>(point == std::string::npos ? 0 : usual.size() - point - 1);
    return needed > decimals ? fixedNumber(value, static_cast<int>(needed)) : usual;
}

std::string meanText(const Summary& summary, const std::string& unit)
{
    if (std::isnan(summary.mean)) {
        return "–";
    }
    const double scale = scaleFor(summary.toPercent);
    return (summary.atLeast ? "at least " : "") +
           withUnit(signedWithin(summary.mean * scale, (summary.high - summary.low) * scale, ""),
                    summary.toPercent > 0 ? "%" : unit);
}

std::string meanText(const Difference& difference, const std::string& unit)
{
    if (std::isnan(difference.mean)) {
        return "–";
    }
    const double scale = scaleFor(difference.toPercent);
    const double width = (difference.high - difference.low) * scale;
    return (difference.atLeast  ? "at least "
            : difference.atMost ? "at most "
                                : "") +
           withUnit(signedWithin(difference.mean * scale, width, "+"),
                    difference.toPercent > 0 ? "points" : unit);
}

std::string intervalText(double low, double high)
{
    if (std::isnan(low) || std::isnan(high)) {
        return "–";
    }
    return signedWithin(low, high - low, "") + " to " + signedWithin(high, high - low, "");
}

std::string intervalText(const Summary& summary)
{
    const double scale = scaleFor(summary.toPercent);
    const std::string text =
        openInterval(summary.low * scale, summary.high * scale, summary.atLeast, false);
    return summary.toPercent > 0 && !std::isnan(summary.low) && !summary.atLeast ? text + "%"
                                                                                 : text;
}

std::string intervalText(const Difference& difference)
{
    const double scale = scaleFor(difference.toPercent);
    return openInterval(difference.low * scale, difference.high * scale, difference.atLeast,
                        difference.atMost);
}

} // namespace soundcheck
