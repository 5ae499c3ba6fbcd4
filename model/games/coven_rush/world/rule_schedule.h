#pragma once

#include "model/games/coven_rush/rules/rules.h"
#include "model/games/coven_rush/world/exact.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "model/games/coven_rush/world/wave_clock.h"

namespace soundcheck {

/// The rules of a run over time: one set, and one more for each change of a branch or of a curve.
class RuleSchedule {
public:
    /// Throws an InputError for bad values, or a change to a knob that cannot change mid-run.
    explicit RuleSchedule(const RunSpec& spec);

    const Rules& initial() const { return *m_stages.front().stretches.front().rules; }
    /// The rules for step `now`, where a step lasts `step` seconds, once this wave has come.
    const Rules& at(Step now, double step, int wave) const;
    /// The rules to play that step by, which are the next wave's if it is due by `clockStep`.
    const Rules& toPlay(Step now, double step, const WaveClock& clock, Step clockStep) const;
    /// If it has, toPlay() must be asked before every step in which a wave may come.
    bool hasCurves() const { return m_hasCurves; }
    /// The first step after `now` at which a branch changes them, or `never`.
    Step nextChange(Step now, double step) const;

    /// Adds an event for each real change up to the last event, keeping them in order of time.
    void addEvents(std::vector<ForestEvent>& events) const;

private:
    /// From one wave until the next at which a curve moves.
    struct Stretch {
        int fromWave = 0;
        std::shared_ptr<const Rules> rules;
        /// For the step in which that wave comes: the wait for it was the earlier rules'.
        std::shared_ptr<const Rules> landing;
    };

    struct Stage {
        double from = 0; ///< Seconds.
        std::vector<Stretch> stretches;
        std::string change;
    };

    void addStage(double from, const KnobValues& values, std::string change);
    const Stretch& stretchAt(Step now, double step, int wave) const;

    bool m_hasCurves = false;
    std::vector<Stage> m_stages;
};

} // namespace soundcheck
