#pragma once

#include "app/window/program.h"

namespace soundcheck {

/// Adds the games that main() lists.
void addGames(Program& program);
/// One with those games, which all tests share.
const Program& testProgram();

} // namespace soundcheck
