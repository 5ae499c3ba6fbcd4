#pragma once

#include "model/world/forest.h"

namespace soundcheck {

/// Every area but home, in the order of the clockwise spiral that the route picker follows.
std::vector<int> spiralRoute(const Forest& forest, const WaveRules& rules, Seed seed);

} // namespace soundcheck
