#pragma once

#include <cstdint>

namespace soundcheck {

/// The ChartPoint::tag of a point that only marks a place along x. Its height is no reading.
constexpr std::int64_t eventTag = -2;

} // namespace soundcheck
