#pragma once

#include "model/base/random.h"

namespace soundcheck {

/// What a draw is for. The numbers are part of every run: add new purposes at the end.
enum class Purpose : std::uint64_t {
    Site = 1,
    Coast,
    Spot,
    Species,
    Legend,
    PickerNoise,
    Picker,
    Route,
    StartPlace,
    Pace,
    GrowthLevel,
    Stall,
    MarchOn,
    Happy,
    Strength,
    GrowthPlace,
    Lair,
    Relics,
    Roaming,
    Fighting,
    Bushes,
    Berries,
    Quest,
    Arena,
};

} // namespace soundcheck
