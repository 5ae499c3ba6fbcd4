#pragma once

#include "model/games/coven_rush/states/engine.h"
#include "model/games/coven_rush/states/lots.h"
#include "model/games/coven_rush/states/systems.h"

#include <functional>

namespace soundcheck::states {

/// A run with round numbers, for cases that are worked by hand. Unless told otherwise its forest is
/// empty and no wave comes. A step is 1 s, marchers walk 1 m a step, nobody stalls, and they strike
/// home, which is at the origin, from 10 m.
class Stage {
public:
    explicit Stage(const KnobValues& knobs = {});

    /// The nth of some areas, home not among them, that all differ in species.
    int kind(int nth) const { return m_kinds.at(nth); }

    Handle addEnraged(int area, Level level, Point position);
    Handle addHappy(int area, Level level);
    Handle addLeashed(int area, Level level);
    /// Raises the area's soundsystem, but somewhere convenient.
    int addSoundsystem(int area, Point position);

    void play(int steps);
    /// Plays until the condition holds, and returns the steps that it took.
    int playUntil(const std::function<bool()>& condition);

    const Creature& creature(Handle handle) const { return state.creatures[handle]; }
    double health(Handle handle) const { return fromMillionths(creature(handle).health); }
    Point position(Handle handle) const { return creature(handle).position(state.now); }
    double soundsystemHealth(int index) const
    {
        return fromMillionths(state.soundsystems[index].health);
    }
    int nextArea() const { return state.order.upcoming()[0]; }

    RuleSchedule schedule;
    Engine engine;
    RunState state;
    Run run;

private:
    Birth newBirth(int area, Level level);

    std::vector<int> m_kinds;
};

} // namespace soundcheck::states
