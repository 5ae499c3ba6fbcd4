#pragma once

#include "model/games/coven_rush/world/forest_frame.h"
#include "model/games/coven_rush/world/wave_order.h"

namespace soundcheck {

/// "home", or the species and the cells from home: "wolf area 2E 1N".
std::string areaName(const Forest& forest, int area);

std::shared_ptr<const ForestTerrain> makeTerrain(const Forest& forest, const MapRules& rules);

/// The state of every area, from the soundsystems so far and the areas chosen to come.
std::vector<AreaState> areaStates(const Forest& forest, const WaveOrder& order,
                                  const WaveRules& rules,
                                  const std::vector<SoundsystemMark>& soundsystems);

} // namespace soundcheck
