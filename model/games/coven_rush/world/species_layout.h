#pragma once

#include "model/games/coven_rush/world/forest.h"

namespace soundcheck {

/// A species for each of a forest's areas. While there are kinds to spare, no two areas share one
/// if they touch, or are within two cells on both axes.
std::vector<int> layOutSpecies(const Forest& forest, const SiteGrid& grid, int speciesCount,
                               Seed seed);

} // namespace soundcheck
