#pragma once

#include "model/games/coven_rush/states/run.h"
#include "model/games/coven_rush/world/rule_schedule.h"

#include <stop_token>

namespace soundcheck::states {

/// Steps one run. It holds nothing that changes, so any copy of a state can be played on.
///
/// Every step is taken, but one costs only what happens in it: marchers are not moved until someone
/// asks where they are, and lookouts say when one is next worth asking about.
class Engine {
public:
    /// The schedule must outlive the engine.
    Engine(const RuleSchedule& schedule, Seed seed);

    const Forest& forest() const { return m_forest; }
    Seed seed() const { return m_seed; }
    double step() const { return m_schedule.initial().states.step; }
    const Rules& rulesAt(Step now, int wave = 0) const { return m_schedule.at(now, step(), wave); }
    const RuleSchedule& schedule() const { return m_schedule; }

    struct Onlookers {
        Journal* journal = nullptr;
        SeriesRecorder* recorder = nullptr;
        std::stop_token stop;
    };

    RunState start() const;
    /// Plays until step `until` is about to begin, or the run ends. Throws Cancelled.
    void advance(RunState& state, Step until, const Onlookers& onlookers) const;
    void advance(RunState& state, Step until) const { advance(state, until, Onlookers{}); }

private:
    const RuleSchedule& m_schedule;
    Seed m_seed;
    Forest m_forest;
};

/// One step under one set of rules. It takes no time if the run has reached its wave cap.
void takeStep(Run& run);

} // namespace soundcheck::states
