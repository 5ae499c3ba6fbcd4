#pragma once

#include "model/lab/model.h"

namespace soundcheck::arena {

/// The full rules with a fight's metrics. Every RunSpec that it is given needs an arena.
const Model& arenaModel();

} // namespace soundcheck::arena
