#pragma once

#include "model/files/text/json_tree.h"
#include "model/games/coven_rush/files/game_layout.h"

namespace soundcheck {

/// A sentence for each rule that no knob holds, that would change a run, and that `root` sets
/// otherwise than our models assume. `root` is all or part of `file`, located in `text`.
std::vector<std::string> unmodelledRules(std::string_view file, const JsonNode& root,
                                         std::string_view text, const GameLayout& layout);

/// Throws an InputError, which names the keys that show it, if `root` is from after the game's
/// rules became ones that no model can play.
void refuseLaterRules(std::string_view file, const JsonNode& root, std::string_view text);

} // namespace soundcheck
