#pragma once

#include "model/games/coven_rush/full/bots/bot.h"
#include "model/games/coven_rush/full/bouts/bout.h"
#include "model/games/coven_rush/full/rules/run.h"
#include "model/games/coven_rush/world/rule_schedule.h"

#include <functional>
#include <stop_token>

namespace soundcheck::arena {
struct Script;
}

namespace soundcheck::full {

/// A run at one moment, with whoever is playing it. A keyframe is a copy of one.
struct Play {
    State state;
    BotMemory bot;
    arena::Bout bout; ///< Used only in an arena.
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
    /// The schedule must outlive it, and so must a script, which makes the run an arena.
    Engine(const RuleSchedule& schedule, Seed seed, const arena::Script* script = nullptr);

    const arena::Script* script() const { return m_script; }
    const Grounds& grounds() const { return m_grounds; }
    const RuleSchedule& schedule() const { return m_schedule; }
    /// For reading a play: it has the rules of the step that led to it.
    Run runOf(Play& play) const;

    Play start(std::vector<Happening>* journal = nullptr) const;
    /// Plays on to a moment, or to the run's end. Throws Cancelled if it is stopped.
    void advance(Play& play, Tick until, const Onlookers& onlookers = {}) const;

private:
    const RuleSchedule& m_schedule;
    const arena::Script* m_script;
    Grounds m_grounds;
};

} // namespace soundcheck::full
