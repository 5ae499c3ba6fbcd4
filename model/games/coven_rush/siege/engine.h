#pragma once

#include "model/games/coven_rush/siege/state.h"
#include "model/games/coven_rush/world/rule_schedule.h"

namespace soundcheck::siege {

/// Plays one seed. It skips from one event to the next, and can stop at any step on the way, so
/// batches and frames come from the same code. The schedule must outlive it.
class Engine {
public:
    Engine(const RuleSchedule& schedule, Seed seed);

    State start() const;
    /// Plays until `state.now` is `target`, or the run ends.
    void advance(State& state, Step target, std::vector<ForestEvent>* events = nullptr) const;

    /// For the step that the state is about to play.
    Context contextOf(const State& state, std::vector<ForestEvent>* events = nullptr) const;
    Context firstContext() const { return {m_schedule.initial(), m_forest, m_seed}; }
    const RuleSchedule& schedule() const { return m_schedule; }
    const Forest& forest() const { return m_forest; }

private:
    const RuleSchedule& m_schedule;
    Seed m_seed;
    Forest m_forest;
};

} // namespace soundcheck::siege
