#pragma once

#include "model/games/coven_rush/world/world_model.h"

namespace soundcheck::full {

/// The `bot.*` knobs that the chosen bot or strategy makes no use of.
std::vector<Dormancy> botDormancies();

} // namespace soundcheck::full
