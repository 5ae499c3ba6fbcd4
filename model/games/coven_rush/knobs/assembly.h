#pragma once

#include "model/games/coven_rush/rules/rules.h"
#include "model/knobs/registry.h"

#include <memory>

namespace soundcheck {

/// The knobs of all of Coven Rush's models.
const std::shared_ptr<const Registry>& covenRushKnobs();

/// Checks the values, bakes them into Rules and composes the world knobs.
/// Throws an InputError for a bad value, or for values that do not go together.
Rules assembleRules(const KnobValues& values);

/// The display knobs among checked values. Never throws.
ForestLook forestLookOf(const KnobValues& values);

} // namespace soundcheck
