#pragma once

#include "model/games/coven_rush/siege/state.h"
#include "model/games/coven_rush/world/population.h"

namespace soundcheck::siege {

/// What every frame of one run shares.
struct Scenery {
    std::shared_ptr<const ForestTerrain> terrain;
    std::vector<std::vector<Resident>> residents; ///< By area. Babies take no part in this model.
};

Scenery sceneryOf(const Context& context);
ForestFrame frameOf(const Context& context, const Scenery& scenery, const State& state);

Activity activityOf(const Pack& pack, Step now);

} // namespace soundcheck::siege
