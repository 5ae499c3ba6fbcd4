#pragma once

#include "model/games/coven_rush/world/forest.h"

namespace soundcheck {

/// Home's early legend counts.
bool hasLegend(const Rules& rules, const Forest& forest, int area);
/// Where an area's legend lies.
Point lairOf(const Rules& rules, const Forest& forest, Seed seed, int area);

} // namespace soundcheck
