#include "model/games/coven_rush/full/rules/combat.h"
#include "model/games/coven_rush/rules/purpose.h"

namespace soundcheck::full {
namespace {

/// Knockback moves everyone before anyone acts, so that it does not matter who comes first.
void shoveAndList(Run& run)
{
    run.friends.clear();
    run.hostiles.clear();
    for (const Handle handle : run.state.fine) {
        Creature& one = run.creature(handle);
        if (run.state.world < one.shovedUntil) {
            one.position += one.shove * tickSeconds;
        }
        if (takesPart(run, one)) {
            (one.isHostile() ? run.hostiles : run.friends).add(handle, one.position);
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
    if (one.phase == Phase::Free || one.phase == Phase::Reacting) {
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

} // namespace

void fight(Run& run)
{
    State& state = run.state;
    endDazes(run);
    shoveAndList(run);
    // Whoever acts first wins an even exchange, so neither side always does.
    const bool backwards = Draw(run.grounds.seed(), Purpose::Fighting).of(state.world).chance(0.5);
    const std::size_t count = state.fine.size();
    for (std::size_t place = 0; place < count; ++place) {
        Creature& one = run.creature(state.fine[backwards ? count - 1 - place : place]);
        if (!one.isFighter() || one.standing == Standing::Dazed || one.standing == Standing::Gone) {
            continue;
        }

        act(run, one);
    }
    playLegends(run);
    flyMissiles(run);
    spreadSlime(run);
}

} // namespace soundcheck::full
