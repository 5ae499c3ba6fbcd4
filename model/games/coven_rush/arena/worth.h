#pragma once

#include "model/games/coven_rush/arena/fights.h"

// Whether a party fights as well as its fighting value says.
namespace soundcheck::arena {

/// The F that a party would need for Lanchester's law to give this lead over these enemies.
double foughtLike(double enemies, double margin);

/// What heads a fight: how the last preset differs from the first, or, where there is no such
/// difference, whether the party is worth its F.
Finding leadingFinding(const Fights& fights);

} // namespace soundcheck::arena
