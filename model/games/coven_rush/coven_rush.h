#pragma once

#include "model/api/game.h"

namespace soundcheck {

/// The game with its models, presets, studies and files. The layers above add its painter.
std::shared_ptr<Game> makeCovenRush();

} // namespace soundcheck
