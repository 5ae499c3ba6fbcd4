#pragma once

#include "model/games/coven_rush/states/run_state.h"
#include "model/games/coven_rush/world/run_words.h"

#include <string>

// Phrases that events, frames and the inspector have in common.
namespace soundcheck::states {

/// What the witch is doing: "Inviting a young wolf".
std::string taskText(const Rules& rules, const Forest& forest, const RunState& state);

} // namespace soundcheck::states
