#pragma once

#include "model/lab/experiments/testbed.h"

namespace soundcheck {

/// A knob that a ranking moves.
struct RankFactor {
    KnobRange range;
    KnobValue own; ///< Its value in the preset.
    bool whole = false;
    /// It is tried in the preset as it is, and the other knobs are judged without it. Its range is
    /// then the values to try in place of its own.
    bool triedAlone = false;

    /// The value at a place from 0 to 1. Counts and listed values each have an equal part of it.
    KnobValue at(double place) const;
    /// The part of the range from one value to another, with its sign.
    double shareBetween(const KnobValue& before, const KnobValue& after) const;
};

std::vector<RankFactor> factorsFor(const Testbed& testbed, const std::vector<KnobRange>& ranges);

/// Every game rule that the model reads and that neither the scenario nor a player sets. A number
/// goes `span` of its value each way, within its slider. What cannot move so little is tried alone:
/// a toggle, a dropdown, a small count, or a number that is 0.
std::vector<RankFactor> factorsAround(const Testbed& testbed, double span);

/// One step of a trajectory: the variations before and after one factor moved.
struct RankStep {
    int factor = 0;
    int before = 0;
    int after = 0;
    double share = 0;
};

struct Trajectories {
    std::vector<Variation> variations;
    std::vector<RankStep> steps;
};

/// Morris's trajectories on a grid of four levels, each on seeds of its own. A step to values that
/// the model refuses goes to another level, or is left out.
Trajectories planTrajectories(const Testbed& testbed, const std::vector<RankFactor>& factors,
                              int count, const std::stop_token& stop);

} // namespace soundcheck
