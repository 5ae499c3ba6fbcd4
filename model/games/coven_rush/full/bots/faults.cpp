#include "model/games/coven_rush/full/bots/priorities.h"

// How the game's own bots recruited, for `bot.faults`. They worked an area only from near its
// centre, and did not tell a creature that they had won from one that they had not.
namespace soundcheck::full {
namespace {

/// Calls `visit` with each creature of an area that is neither leashed nor gone.
template <typename Visit>
void forEachResident(const Run& run, int area, Visit visit)
{
    const State& state = run.state;
    for (const auto* list : {&state.areas[area].wild, &state.happy}) {
        for (const Handle handle : *list) {
            if (const Creature& one = run.creature(handle); one.area == area) {
                visit(one);
            }
        }
    }
}

const Creature* nearestResident(const Pilot& pilot, int area, double within, Level leastLevel)
{
    const Creature* nearest = nullptr;
    double least = within * within;
    forEachResident(pilot.run, area, [&](const Creature& one) {
        const double squared = distanceSquared(one.position, pilot.witch.position);
        if (one.level >= leastLevel && squared < least) {
            nearest = &one;
            least = squared;
        }
    });
    return nearest;
}

} // namespace

bool hasOneToSpare(const Pilot& pilot, int area)
{
    int residents = 0;
    forEachResident(pilot.run, area, [&](const Creature&) { ++residents; });
    return residents > (pilot.manner.spares ? 1 : 0);
}

bool inviteFromCentre(Pilot& pilot, int areaIndex)
{
    const Area& area = pilot.run.grounds.forest().area(areaIndex);
    const BotRules& rules = pilot.rules;
    if (!pilot.travel(area.site, rules.landWithin)) {
        pilot.memory.doing = {Doing::Kind::FlyingTo, area.species};
        return true;
    }
    const Creature* quarry = nearestResident(pilot, areaIndex, rules.shootReach, Baby);
    if (quarry == nullptr || !hasOneToSpare(pilot, areaIndex)) {
        return false;
    }
    const Point here = pilot.witch.position;
    pilot.memory.doing = {Doing::Kind::Inviting, quarry->species};
    pilot.aimAt(*quarry);
    const Creature* threat = nearestResident(pilot, areaIndex, rules.kiteWithin, Young);
    if (threat != nullptr && pilot.manner.kites) {
        pilot.controls.move = bearing(threat->position, here);
        // A blink goes where she aims, which is at her quarry.
        pilot.controls.blink = isWithin(threat->position, here, rules.blinkWithin);
    } else if (isWithin(quarry->position, here, rules.closeBeyond * pilot.run.kit.range)) {
        pilot.controls.move = {};
    } else {
        pilot.controls.move = bearing(here, quarry->position);
    }
    return true;
}

} // namespace soundcheck::full
