#pragma once

#include "model/api/game_list.h"

namespace soundcheck {

/// The games of this test program, as far as its layer has them. Each layer defines it.
GameList& testGames();

} // namespace soundcheck
