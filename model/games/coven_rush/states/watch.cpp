#include "model/games/coven_rush/states/watch.h"

#include "model/games/coven_rush/states/lots.h"

namespace soundcheck::states {

Lookout postLookout(const RunState& state, Point centre, double radius, int blindTo)
{
    Lookout lookout(centre, radius, blindTo);
    for (const Handle handle : state.enraged) {
        const Creature& creature = state.creatures[handle];
        lookout.notice(handle, creature, Course(creature, state.now), state.now);
    }
    return lookout;
}

void postGuard(Run& run, Guard& guard)
{
    RunState& state = run.state;
    guard.lookout = postLookout(state, gatheringPlace(run.forest, state, guard.area),
                                run.rules.states.guardRadius,
                                run.sparedBy(run.forest.area(guard.area).species));
    state.guardsQuietUntil = std::min(state.guardsQuietUntil, guard.lookout.quietUntil());
}

void postLegend(Run& run, HappyLegend& legend)
{
    const StateRules& rules = run.rules.states;
    const int spared = run.sparedBy(run.forest.area(legend.area).species);
    legend.near = postLookout(run.state, legend.lair, rules.guardRadius, spared);
    legend.inRange = postLookout(run.state, legend.lair, run.rules.legends.shotRange, spared);
}

void repostLookouts(Run& run)
{
    RunState& state = run.state;
    for (Guard& guard : state.guards) {
        postGuard(run, guard);
    }
    for (HappyLegend& legend : state.happyLegends) {
        postLegend(run, legend);
    }
    for (AngryLegend& legend : state.angryLegends) {
        legend.lookAt = legend.readyAt;
    }
    state.angryLookAt = state.now;
    // These two are posted again when they are next needed.
    state.army.lookout = {};
    state.witch.siegeLookout = {};
}

void announceWalk(RunState& state, Handle handle)
{
    const Creature& creature = state.creatures[handle];
    const Course course(creature, state.now);
    const auto tell = [&](Lookout& lookout) {
        lookout.notice(handle, creature, course, state.now);
    };
    for (Guard& guard : state.guards) {
        tell(guard.lookout);
        state.guardsQuietUntil = std::min(state.guardsQuietUntil, guard.lookout.quietUntil());
    }
    for (HappyLegend& legend : state.happyLegends) {
        tell(legend.near);
        tell(legend.inRange);
    }
    tell(state.army.lookout);
    tell(state.witch.siegeLookout);
    tell(state.homeLookout);
}

} // namespace soundcheck::states
