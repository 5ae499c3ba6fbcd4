#include "tests/model/games/coven_rush/full/rules_stage.h"

#include "model/api/run_spec.h"
#include "model/games/coven_rush/full/rules/systems.h"
#include "model/games/coven_rush/knobs/assembly.h"

namespace soundcheck::full {

RulesStage::RulesStage(const KnobValues& knobs, Ground ground)
    : rules(assembleRules(overlaid({{"map.radius", 4.0}}, knobs))),
      grounds(ground == Ground::Open ? Grounds::open(rules, nthSeed(0), 0)
                                     : Grounds(rules, nthSeed(0))),
      state(emptyState(rules, grounds)),
      run(rules, grounds, state)
{
    if (ground == Ground::Whole) {
        populate(run);
    } else if (ground == Ground::Open) {
        putWitch({});
    }
}

Handle RulesStage::wild(std::string_view species, Level level, Point position)
{
    const int area = grounds.areaAt(position);
    return addCreature(run, {speciesNamed(species), level,
                             area == noArea ? grounds.forest().home() : area, position, 1,
                             state.creatures.size() + 1});
}

Handle RulesStage::enraged(std::string_view species, Level level, Point position)
{
    const Handle handle = wild(species, level, position);
    enrage(run, (*this)[handle]);
    return handle;
}

Handle RulesStage::happy(std::string_view species, Level level, Point position)
{
    const Handle handle = wild(species, level, position);
    makeHappy(run, (*this)[handle]);
    return handle;
}

Handle RulesStage::carried(std::string_view species, Level level, Point position)
{
    const Handle handle = wild(species, level, position);
    leash(run, (*this)[handle]);
    return handle;
}

Handle RulesStage::guard(std::string_view species, Level level, Point position)
{
    const Handle handle = wild(species, level, position);
    park(run, (*this)[handle], position);
    return handle;
}

Handle RulesStage::pinned(Handle handle)
{
    Creature& one = (*this)[handle];
    one.phase = Phase::Winded;
    one.phaseEnds = farOff;
    one.restUntil = farOff;
    one.fullHealth = 1000;
    one.health = one.fullHealth;
    return handle;
}

void RulesStage::putWitch(Point position)
{
    witch.position = position;
    locateWitch(run);
}

void RulesStage::give(std::string_view legend, int copies)
{
    for (int copy = 0; copy < copies; ++copy) {
        gainBuff(run, {speciesNamed(legend)});
    }
}

void RulesStage::play(double seconds, const Controls& controls)
{
    for (Tick tick = 0; tick < ticks(seconds); ++tick) {
        step(controls);
    }
}

double RulesStage::until(const std::function<bool()>& happened, double limit,
                         const Controls& controls)
{
    for (Tick tick = 1; tick <= ticks(limit); ++tick) {
        step(controls);
        if (happened()) {
            return secondsOf(tick);
        }
    }
    return -1;
}

int RulesStage::roomyArea() const
{
    const Forest& forest = grounds.forest();
    int roomiest = noArea;
    double deepest = 0;
    for (int area = 0; area < forest.areaCount(); ++area) {
        const double depth = -grounds.beyondEdge(area, siteOf(area));
        const double fromHome = length(siteOf(area)) / forest.areaWidth();
        if (fromHome > 1.5 && fromHome < 3 && depth > deepest) {
            roomiest = area;
            deepest = depth;
        }
    }
    return roomiest;
}

} // namespace soundcheck::full
