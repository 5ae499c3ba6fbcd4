#pragma once

#include "model/states/run_state.h"

#include <string>

// Phrases that events, frames and the inspector have in common.
namespace soundcheck::states {

/// "home", or "the wolf area 2E 1N".
std::string placeName(const Forest& forest, int area);
/// "young wolf".
std::string creatureName(int species, Level level);
/// "a young wolf", "an adult owl".
std::string withArticle(const std::string& noun);
/// "F 58".
std::string valueWords(double value);
std::string_view moodName(Mood mood);
/// "Lost in wave 8", or nothing while the run goes on.
std::string endingText(const RunState& state);
/// What the witch is doing: "Inviting a young wolf".
std::string taskText(const Rules& rules, const Forest& forest, const RunState& state);

} // namespace soundcheck::states
