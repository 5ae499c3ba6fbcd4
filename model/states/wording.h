#pragma once

#include "model/states/run_state.h"

#include <string>

// Phrases that events, frames and the inspector have in common.
namespace soundcheck::states {

/// "young wolf".
std::string creatureName(int species, Level level);
/// "a young wolf", "an adult owl".
std::string withArticle(const std::string& noun);
std::string_view moodName(Mood mood);
/// What the witch is doing: "Inviting a young wolf".
std::string taskText(const Rules& rules, const Forest& forest, const RunState& state);

} // namespace soundcheck::states
