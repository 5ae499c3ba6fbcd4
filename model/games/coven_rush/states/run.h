#pragma once

#include "model/games/coven_rush/states/run_state.h"

namespace soundcheck::states {

class Journal;
class SeriesRecorder;

/// What every system is handed: the state, the rules in force and the map.
struct Run {
    const Rules& rules;
    const Forest& forest;
    Seed seed;
    RunState& state;
    Journal* journal = nullptr; ///< Only a replay keeps one.
    SeriesRecorder* recorder = nullptr;

    double step() const { return rules.states.step; }
    /// Whatever takes time takes at least one step.
    Step after(double seconds) const
    {
        constexpr double longest = 1e9; // Seconds: far past the end of any run.
        return state.now + std::max<Step>(1, stepsIn(std::min(seconds, longest), step()));
    }
    /// The species that a creature of `species` will not harm.
    int sparedBy(int species) const { return rules.states.ownKind ? species : noSpecies; }
};

} // namespace soundcheck::states
