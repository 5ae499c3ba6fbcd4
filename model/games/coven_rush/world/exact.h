#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

// Health, damage, fighting value and time are whole millionths. Their sums are then the same in any
// order, and n equal steps equal one multiplication, which is what lets an engine skip.
namespace soundcheck {

using Millionths = std::int64_t;
/// A count of steps. As a moment, step n is the state after n steps.
using Step = std::int64_t;

/// Later than any run, with room to add to it.
constexpr Step never = std::numeric_limits<Step>::max() / 4;

/// `value` is not negative.
inline Millionths toMillionths(double value)
{
    // Rounded by hand, since std::llround is a call.
    const double scaled = value * 1e6;
    const auto whole = static_cast<Millionths>(scaled);
    return whole + (scaled - static_cast<double>(whole) >= 0.5 ? 1 : 0);
}

inline double fromMillionths(Millionths value)
{
    return static_cast<double>(value) / 1e6;
}

/// How many steps of `each` it takes to make up `amount`.
inline Step stepsToCover(Millionths amount, Millionths each)
{
    if (amount <= 0) {
        return 0;
    }
    return each > 0 ? (amount + each - 1) / each : never;
}

/// How many steps begin before `seconds` have passed.
inline Step stepsIn(double seconds, double step)
{
    return stepsToCover(toMillionths(seconds), toMillionths(step));
}

} // namespace soundcheck
