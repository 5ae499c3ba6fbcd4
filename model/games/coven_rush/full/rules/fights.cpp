#include "model/games/coven_rush/full/rules/combat.h"
#include "model/games/coven_rush/rules/purpose.h"

namespace soundcheck::full {
namespace {

/// Knockback moves everyone before anyone acts, so that it does not matter who comes first.
void shove(Run& run, const std::vector<Handle>& actors)
{
    for (const Handle handle : actors) {
        Creature& one = run.creature(handle);
        if (run.state.world < one.shovedUntil) {
            one.position += one.shove * tickSeconds;
        }
    }
}

bool mayAttack(const Run& run, const Creature& one, double away)
{
    const Fighter& fighter = run.fighterOf(one);
    const double size = sizeOf(run, one.target);
    const double reach =
        isDugIn(run, one) ? fighter.attack.range + size : fighter.strikingDistance(size);
    return run.state.world >= one.readyAt && away <= reach;
}

void pressOn(Run& run, Creature& one)
{
    if (isBesieging(run, one)) {
        besiege(run, one, 1);
        return;
    }
    const double away = distance(one.position, positionOf(run, one.target));
    // One that is about to evolve keeps its place, and does not attack.
    const bool fights = one.evolvesAt == farOff;
    if (fights && tryMove(run, one, away)) {
        return;
    }
    if (manoeuvre(run, one, away) && fights && mayAttack(run, one, away)) {
        beginAttack(run, one, run.fighterOf(one).attack.windup);
    }
}

void act(Run& run, Creature& one)
{
    const bool mayChoose = one.phase == Phase::Free || one.phase == Phase::Reacting;
    const bool hasLostIt =
        one.target.kind != Target::None && !run.isGlancing() && !isFair(run, one, one.target);
    if (mayChoose && (run.isGlancing() || hasLostIt)) {
        listSides(run);
        chooseTarget(run, one);
    }
    if (one.target.moves()) {
        one.engagedAt = run.state.world;
    }
    switch (one.phase) {
    case Phase::Free:
        if (one.target.kind != Target::None) {
            pressOn(run, one);
        }
        break;
    case Phase::Reacting:
    case Phase::Winded:
    case Phase::Stunned:
    case Phase::Beaming:
        halt(run, one);
        one.phase = isPhaseOver(run, one) ? Phase::Free : one.phase;
        break;
    case Phase::WindingUp:
    case Phase::Lunging:
        continueAttack(run, one);
        break;
    case Phase::Pawing:
    case Phase::Charging:
    case Phase::Braking:
        continueCharge(run, one);
        break;
    case Phase::Leaping:
        continueLeap(run, one);
        break;
    case Phase::Tunnelling:
    case Phase::Bracing:
    case Phase::Sidestepping:
        continueMove(run, one);
        break;
    }
}

void actInTurn(Run& run, const std::vector<Handle>& actors)
{
    // Whoever acts first wins an even exchange, so neither side always does.
    const std::size_t count = actors.size();
    const bool backwards = count > 1 && run.turnOrder.of(run.state.world).chance(0.5);
    for (std::size_t place = 0; place < count; ++place) {
        Creature& one = run.creature(actors[backwards ? count - 1 - place : place]);
        if (one.isFighter() && one.standing != Standing::Dazed && one.standing != Standing::Gone) {
            act(run, one);
        }
    }
}

} // namespace

void listSides(Run& run)
{
    if (std::exchange(run.areSidesListed, true)) {
        return;
    }
    run.friends.clear();
    run.hostiles.clear();
    for (const Handle handle : run.state.fine) {
        if (const Creature& one = run.creature(handle); takesPart(run, one)) {
            (one.isHostile() ? run.hostiles : run.friends).add(handle, one.position);
        }
    }
}

void fight(Run& run)
{
    endDazes(run);
    const std::vector<Handle>& actors = run.isGlancing() ? run.state.fine : run.state.busy;
    shove(run, actors);
    run.areSidesListed = false;
    if (run.isGlancing()) {
        listSides(run);
    }
    actInTurn(run, actors);
    playLegends(run);
    flyMissiles(run);
    spreadSlime(run);
}

} // namespace soundcheck::full
