#pragma once

#include "model/api/starting_state.h"
#include "model/base/random.h"
#include "model/knobs/knob.h"

#include <optional>

namespace soundcheck {

/// A knob that takes a new value part-way through a run.
struct KnobChange {
    double time = 0; ///< Seconds.
    std::string id;
    KnobValue value;

    bool operator==(const KnobChange&) const = default;
};

/// All that makes one run. Keeping it is keeping the run.
struct RunSpec {
    std::string model;
    int revision = 0;
    KnobValues knobs;
    Seed seed = 0;
    std::vector<KnobChange> branch;
    std::optional<StartingState> start;

    bool operator==(const RunSpec&) const = default;
};

/// Seed i of every batch.
constexpr Seed nthSeed(int index)
{
    return 1000 + Seed{7919} * index;
}

} // namespace soundcheck
