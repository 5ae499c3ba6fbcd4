#pragma once

#include "model/games/coven_rush/rules/rules.h"
#include "model/games/coven_rush/world/exact.h"
#include "model/games/coven_rush/world/forest_replay.h"

namespace soundcheck {

/// The rules of a run over time: one set, and one more for each change of a branch.
class RuleSchedule {
public:
    /// Throws an InputError for bad values, or a change to a knob that cannot change mid-run.
    explicit RuleSchedule(const RunSpec& spec);

    const Rules& initial() const { return m_stages.front().rules; }
    /// The rules for step `now`, where a step lasts `step` seconds.
    const Rules& at(Step now, double step) const;
    /// The first step after `now` at which they change, or `never`.
    Step nextChange(Step now, double step) const;

    /// Adds an event for each real change up to the last event, keeping them in order of time.
    void addEvents(std::vector<ForestEvent>& events) const;

private:
    struct Stage {
        double from = 0; ///< Seconds.
        Rules rules;
        std::string change;
    };

    std::vector<Stage> m_stages;
};

} // namespace soundcheck
