#pragma once

#include "model/lab/tune/tried_settings.h"

// The ways of looking for a setting. Each makes at most about `tries` new trials.
namespace soundcheck {

/// Lower is better. Any setting that meets the aim beats any that does not, and then size decides.
double meritOf(double shortfall, double size);

/// Each knob alone across its whole range, then again with each toggle switched, since a toggle
/// often wakes other knobs.
void scanEachKnob(TriedSettings& tried, const Aim& aim, int tries);
/// All the knobs together, by dividing their ranges (DIRECT-L), which needs no slope to follow.
void searchWidely(TriedSettings& tried, const Aim& aim, int tries);

enum class Freedom { MovedKnobs, AllKnobs };

/// The best setting near `from`: a simplex (Subplex), then steps to its neighbours. It keeps to
/// the sliders' steps unless those cannot meet the aim.
KnobValues searchNearby(TriedSettings& tried, const Aim& aim, const KnobValues& from,
                        Freedom freedom, int tries);

/// With its values on the sliders' steps, wherever that leaves it hardly further from the aim.
KnobValues roundedOff(TriedSettings& tried, const Aim& aim, KnobValues changes);

} // namespace soundcheck
