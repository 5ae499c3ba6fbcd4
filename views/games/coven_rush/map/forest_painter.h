#pragma once

#include "model/api/game.h"

namespace soundcheck {

/// Has the game's maps drawn from the detail of its frames.
void addForestPainter(Game& game);

} // namespace soundcheck
