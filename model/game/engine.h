#pragma once

#include "model/game/bots/bot.h"
#include "model/game/run.h"
#include "model/world/rule_schedule.h"

#include <functional>
#include <stop_token>

namespace soundcheck::game {

/// A run at one moment, with whoever is playing it. A keyframe is a copy of one.
struct Play {
    State state;
    BotMemory bot;
};

/// Those who watch a run as it is played. None of them can change it.
struct Onlookers {
    std::vector<Happening>* journal = nullptr;
    /// Called after every step.
    std::function<void(const Run&, const Play&)> watch;
    std::stop_token stop;
};

/// Plays one RunSpec on one seed.
class Engine {
public:
    /// The schedule must outlive it.
    Engine(const RuleSchedule& schedule, Seed seed);

    const Grounds& grounds() const { return m_grounds; }
    const Rules& rulesAt(Tick now) const;
    /// For reading a play: it has the rules of the step that led to it.
    Run runOf(Play& play) const;

    Play start(std::vector<Happening>* journal = nullptr) const;
    /// Plays on to a moment, or to the run's end. Throws Cancelled if it is stopped.
    void advance(Play& play, Tick until, const Onlookers& onlookers = {}) const;

private:
    const RuleSchedule& m_schedule;
    Grounds m_grounds;
};

} // namespace soundcheck::game
