#pragma once

#include "model/lab/tune/tried_settings.h"

// Looking for settings on the fitted surfaces. None of this plays a run.
namespace soundcheck {

using Settings = std::vector<KnobValues>;

/// The best that it finds, and then others that move other knobs. Any setting that meets the aim
/// comes before any that does not, and then the smallest is first. One that only adds to an earlier
/// one that meets the aim is left out.
Settings bestSettings(const TriedSettings& tried, const Aim& aim);

/// Whether a setting moves every knob that a smaller one does, and the same way.
bool movesAsItDoes(const std::vector<Dial>& dials, const KnobValues& setting,
                   const KnobValues& smaller);

/// With its values on the sliders' steps, wherever that leaves it hardly further from the aim.
KnobValues roundedOff(const TriedSettings& tried, const Aim& aim, KnobValues changes);

} // namespace soundcheck
