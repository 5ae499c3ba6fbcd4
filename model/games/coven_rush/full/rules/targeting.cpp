#include "model/games/coven_rush/full/rules/combat.h"

#include <limits>

namespace soundcheck::full {
namespace {

/// The nearest of the targets that it is offered.
struct Nearest {
    Target target;
    double squared = std::numeric_limits<double>::infinity();

    void offer(Target other, double otherSquared)
    {
        if (otherSquared < squared) {
            target = other;
            squared = otherSquared;
        }
    }
};

/// Offers each foe within a radius of a point that `accepts(foe, distanceSquared)`.
template <typename Accepts>
void offerFoes(const Run& run, const Creature& one, Nearest& nearest, Point centre, double radius,
               Accepts accepts)
{
    const PointGrid& foes = one.isHostile() ? run.friends : run.hostiles;
    foes.forEachWithin(centre, radius, [&](Handle handle, double squared) {
        const Creature& other = run.creature(handle);
        if (squared < nearest.squared && areFoes(one, other) && takesPart(run, other) &&
            accepts(other, squared)) {
            nearest.offer({Target::Creature, handle}, squared);
        }
    });
}

bool isWitchInReach(const Run& run, const Creature& one)
{
    const Witch& witch = run.state.witch;
    return witch.isLanded() &&
           (witch.area == one.area ||
            isWithin(witch.position, one.position, run.fighterOf(one).attack.range));
}

bool isTooFarOut(const Run& run, const Creature& one, Point point)
{
    return run.grounds.beyondEdge(one.area, point) > run.fight.leaveArea;
}

Target wildTarget(Run& run, Creature& one)
{
    const Witch& witch = run.state.witch;
    if (one.retreating && run.grounds.beyondEdge(one.area, one.position) > 0) {
        return {};
    }
    Nearest nearest;
    if (isWitchInReach(run, one) && !isTooFarOut(run, one, witch.position)) {
        nearest.offer({Target::Witch}, distanceSquared(one.position, witch.position));
    }
    offerFoes(run, one, nearest, one.position, run.fight.aggro, [&](const Creature& other, double) {
        return !isTooFarOut(run, one, other.position);
    });
    if (nearest.target.moves() || !one.target.moves()) {
        return nearest.target;
    }

    const bool isThere = isFair(run, one, one.target);
    if (isThere && !isTooFarOut(run, one, positionOf(run, one.target))) {
        return one.target;
    }
    one.retreating = isThere || one.target.kind == Target::Witch;
    return {};
}

bool isAttackingParty(const Run& run, const Creature& foe)
{
    return foe.level == Legend || foe.target.kind == Target::Witch ||
           (foe.target.kind == Target::Creature &&
            run.creature(foe.target.index).standing == Standing::Leashed);
}

/// In an arena there is nothing to guard, so each looks round itself as its foes do.
Point postOf(const Run& run, const Creature& one)
{
    return run.grounds.isOpen() ? one.position : leashPointOf(run, one);
}

Target leashedTarget(const Run& run, const Creature& one)
{
    const Point post = postOf(run, one);
    const double radius = one.parked ? run.fight.guardRadius : run.fight.pursuit;
    Nearest nearest;
    offerFoes(run, one, nearest, post, radius, [&](const Creature& other, double) {
        return one.parked || isAttackingParty(run, other);
    });
    const bool keeps =
        !nearest.target.moves() && isFair(run, one, one.target) &&
        isWithin(positionOf(run, one.target), post, radius + run.fighterOf(one).attack.range);
    return keeps ? one.target : nearest.target;
}

Target happyTarget(const Run& run, const Creature& one)
{
    const auto isInItsArea = [&](const Creature& other, double) {
        return run.grounds.beyondEdge(one.area, other.position) <= 0;
    };
    Nearest nearest;
    offerFoes(run, one, nearest, one.position, run.fight.happyGuard, isInItsArea);
    const bool keeps = !nearest.target.moves() && isFair(run, one, one.target) &&
                       !isTooFarOut(run, one, positionOf(run, one.target));
    return keeps ? one.target : nearest.target;
}

Target enragedTarget(const Run& run, const Creature& one)
{
    const double sight = run.fight.aggro;
    const double wornReach = run.rules.game.volley.wornReach;
    const double legendSight = run.grounds.isOpen() && wornReach > 0 ? sight : wornReach;
    Nearest nearest;
    if (isWitchInReach(run, one)) {
        nearest.offer({Target::Witch}, distanceSquared(one.position, run.state.witch.position));
    }
    offerFoes(run, one, nearest, one.position, std::max(sight, legendSight),
              [&](const Creature& other, double squared) {
                  const double reach = other.level == Legend ? legendSight : sight;
                  return squared <= reach * reach;
              });
    return nearest.target;
}

Target farTarget(const Run& run, const Creature& one)
{
    const State& state = run.state;
    Nearest nearest;
    if (const int index = nearestSoundsystem(state, one.position); index >= 0) {
        nearest.offer({Target::Soundsystem, index},
                      distanceSquared(one.position, state.soundsystems[index].position));
    }
    for (const auto* list : {&state.happy, &state.stack, &state.parked}) {
        for (const Handle handle : *list) {
            const Creature& other = run.creature(handle);
            if (areFoes(one, other) && takesPart(run, other)) {
                nearest.offer({Target::Creature, handle},
                              distanceSquared(one.position, other.position));
            }
        }
    }
    return nearest.target;
}

} // namespace

bool isFair(const Run& run, const Creature& one, Target target)
{
    switch (target.kind) {
    case Target::Witch:
        return run.state.witch.isLanded();
    case Target::Creature:
        return areFoes(one, run.creature(target.index)) &&
               takesPart(run, run.creature(target.index));
    case Target::Soundsystem:
        return run.state.soundsystems[target.index].stands();
    case Target::None:
        break;
    }
    return false;
}

void takeTarget(Run& run, Creature& one, Target target)
{
    if (target == one.target) {
        return;
    }
    if (!target.moves()) {
        one.sprung = false;
        one.phase = Phase::Free;
    } else if (!one.target.moves() && one.phase == Phase::Free && one.detail == Detail::Fine) {
        enterPhase(run, one, Phase::Reacting, run.fight.reaction);
        one.phaseEnds -= run.isGlancing() ? run.state.unseenFor : 0;
    }
    if (target.kind == Target::Soundsystem) {
        one.siege = target.index;
    }
    one.retreating = one.retreating && !target.moves();
    one.target = target;
    one.placedAt = longAgo;
}

void chooseFarTarget(Run& run, Creature& one)
{
    const bool hasLostHer = one.target.kind == Target::Witch && !isWitchInReach(run, one) &&
                            !isWithin(one.position, run.state.witch.position, run.fight.witchLose);
    if (hasLostHer || !isFair(run, one, one.target)) {
        takeTarget(run, one, farTarget(run, one));
    }
}

void chooseTarget(Run& run, Creature& one)
{
    if (!takesPart(run, one)) {
        takeTarget(run, one, {});
    } else if (one.standing == Standing::Wild) {
        takeTarget(run, one, wildTarget(run, one));
    } else if (one.standing == Standing::Leashed) {
        takeTarget(run, one, leashedTarget(run, one));
    } else if (one.standing == Standing::Happy) {
        takeTarget(run, one, happyTarget(run, one));
    } else if (const Target near = enragedTarget(run, one); near.moves()) {
        takeTarget(run, one, near);
    } else {
        chooseFarTarget(run, one);
    }
}

} // namespace soundcheck::full
