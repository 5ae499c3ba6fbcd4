#pragma once

#include "model/games/coven_rush/full/state/state.h"
#include "model/games/coven_rush/rules/buff_kinds.h"

namespace soundcheck::full {

Kit kitOf(const Rules& rules, const std::vector<Buff>& buffs);

/// The buff that a species' legend gives: "Quick fire".
std::string_view buffName(int species);
/// What it does, in a few words.
std::string_view buffEffect(int species);

} // namespace soundcheck::full
