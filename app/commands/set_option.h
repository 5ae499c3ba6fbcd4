#pragma once

#include "app/commands/command.h"
#include "model/knobs/knob_settings.h"
#include "model/knobs/preset.h"

// What --set gives.
namespace soundcheck {

/// A setting for each knob that it names, some perhaps relative.
KnobSettings settingsOf(const Arguments& arguments, const Registry& registry);

/// One value for each of those knobs. A relative one starts from the presets' values in `bases`,
/// and is refused if there are none or they disagree.
KnobValues overridesOf(const Arguments& arguments, const Registry& registry,
                       const std::vector<KnobValues>& bases = {});

/// As overridesOf(), but a relative value on which the presets disagree is applied to each of them,
/// and left out of the answer.
KnobValues takeOverrides(const Arguments& arguments, const Game& game,
                         std::vector<Preset>& presets);

} // namespace soundcheck
