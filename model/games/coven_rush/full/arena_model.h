#pragma once

#include "model/api/game.h"

namespace soundcheck::arena {

constexpr int defaultSeeds = 50;

/// The full rules with a fight's metrics. Every RunSpec that it is given needs an arena.
const Model& arenaModel(const Game& game);
/// Gives a game that has the full rules that model.
void addArena(Game& game);

} // namespace soundcheck::arena
