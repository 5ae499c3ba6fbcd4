#pragma once

#include "model/lab/experiments/testbed.h"

// Which one change would lift a bad seed to the typical run.
namespace soundcheck {

struct RescueRequest {
    Question question; ///< Its first player plays, and its seeds say what is typical.
    Seed seed = 0;

    bool operator==(const RescueRequest&) const = default;
};

/// The headline under one set of rules.
struct SeedFigures {
    double seed = missing;
    double typical = missing; ///< The median of the scenario's seeds,
    double poor = missing;    ///< and their tenth percentile.
};

struct Remedy {
    std::string knob;
    KnobValue value;
    std::string change; ///< "Base health 4000 → 2100"
    SeedFigures figures;
    bool isLuck = false; ///< It does not raise the tenth percentile.
};

struct Rescue {
    Testbed testbed;
    Seed seed = 0;
    SeedFigures before;
    int knobsTried = 0; ///< None if the seed is no worse than typical.
    /// Each knob's smallest move that works. The lucky ones are last, and otherwise those that
    /// move the typical run least are first.
    std::vector<Remedy> remedies;
};

/// Moves each basic game rule by itself, in steps of a twentieth of its slider, or of a fifth on a
/// slow model. Throws InputError and Cancelled.
Rescue rescueSeed(const Lab& lab, const RescueRequest& request);

} // namespace soundcheck
