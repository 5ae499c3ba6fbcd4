#pragma once

#include "model/world/world_model.h"

namespace soundcheck::game {

/// The `bot.*` knobs that the chosen bot or strategy makes no use of.
std::vector<Dormancy> botDormancies();

} // namespace soundcheck::game
