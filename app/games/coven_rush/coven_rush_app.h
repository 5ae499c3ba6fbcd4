#pragma once

#include "app/window/program.h"

namespace soundcheck {

/// The game, with its painter, its commands and its windows.
void addCovenRush(Program& program);

} // namespace soundcheck
