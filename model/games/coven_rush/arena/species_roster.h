#pragma once

#include "model/lab/roster/roster.h"

namespace soundcheck::arena {

/// Every species, as three adults against three in the game's arena. The party is the first side.
Roster speciesRoster(const Game& game);

} // namespace soundcheck::arena
