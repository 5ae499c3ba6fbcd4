#pragma once

#include "model/games/coven_rush/world/forest.h"

namespace soundcheck {

/// Every area but home, in the order of the clockwise spiral that the route picker follows.
std::vector<int> spiralRoute(const Forest& forest, const WaveRules& rules, Seed seed);
/// The start of that route: as many of its rings as make up `fewest` areas, or all of them.
std::vector<int> spiralRoute(const Forest& forest, const WaveRules& rules, Seed seed,
                             std::size_t fewest);

} // namespace soundcheck
