#include "tests/model/games/coven_rush/states/state_stage.h"

#include <set>
#include <stdexcept>

namespace soundcheck::states {
namespace {

const KnobValues roundNumbers{
    {"states.step", 1.0},
    {"boot.time", 30000.0},
    {"population.start.babies", 0.0},
    {"population.start.young", 0.0},
    {"population.growth.on", false},
    {"legends.share", 0.0},
    {"creatureSpeed", 1.0},
    {"combat.marchMult", 1.0},
    {"sim.stallChance", 0.0},
    {"reach.rule", std::string("short")},
    {"reach.short.young", 1.0},
    {"reach.short.adult", 1.0},
};

} // namespace

Stage::Stage(const KnobValues& knobs)
    : schedule({.knobs = overlaid(roundNumbers, knobs)}),
      engine(schedule, nthSeed(0)),
      state(engine.start()),
      run{schedule.initial(), engine.forest(), engine.seed(), state}
{
    const Forest& forest = engine.forest();
    std::set<int> seen{forest.area(forest.home()).species};
    for (int area = 0; area < forest.areaCount(); ++area) {
        if (seen.insert(forest.area(area).species).second) {
            m_kinds.push_back(area);
        }
    }
}

Birth Stage::newBirth(int area, Level level)
{
    ++state.areas[area].kin;
    // A wave of its own makes each one younger than the last.
    return {area, ++state.tally.born, 0, level};
}

Handle Stage::addEnraged(int area, Level level, Point position)
{
    return enrage(run, newBirth(area, level), position, 1);
}

Handle Stage::addHappy(int area, Level level)
{
    return befriend(run, newBirth(area, level));
}

Handle Stage::addLeashed(int area, Level level)
{
    const Handle handle = addHappy(area, level);
    leash(run, handle);
    return handle;
}

int Stage::addSoundsystem(int area, Point position)
{
    const int index = raiseSoundsystem(run, area);
    state.soundsystems[index].position = position;
    return index;
}

void Stage::play(int steps)
{
    for (int step = 0; step < steps && state.ending == Ending::None; ++step) {
        takeStep(run);
    }
}

int Stage::playUntil(const std::function<bool()>& condition)
{
    int steps = 0;
    for (; !condition(); ++steps) {
        if (steps == 50000) {
            throw std::runtime_error("The condition never came to hold.");
        }
        play(1);
    }
    return steps;
}

} // namespace soundcheck::states
