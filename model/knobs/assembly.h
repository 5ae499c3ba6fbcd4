#pragma once

#include "model/knobs/registry.h"
#include "model/knobs/rules.h"

#include <memory>

namespace soundcheck {

/// The knobs of all the built-in models.
const std::shared_ptr<const Registry>& builtinRegistry();

/// Checks the values, bakes them into Rules and composes the world knobs.
/// Throws an InputError for a bad value, or for values that do not go together.
Rules assembleRules(const KnobValues& values);

/// The display knobs among checked values. Never throws.
Look lookOf(const KnobValues& values);
/// The world knobs among checked values. Never throws.
WorldSettings worldSettingsOf(const KnobValues& values);

} // namespace soundcheck
