#include "model/games/coven_rush/full/rules/combat.h"

// The species' special moves, but for charges and leaps.
namespace soundcheck::full {
namespace {

constexpr double digWithin = 6;
constexpr double digTime = 3;
constexpr double braceTime = 1;

constexpr double tunnelFrom = 10;
constexpr double tunnelSpeed = 1.4; ///< As a share of its run.
constexpr double tunnelTime = 5;
constexpr double tunnelCooldown = 4;
constexpr double surfacingWindUp = 0.35;

constexpr double spiderAmbush = 20;
constexpr double snakeAmbush = 16;

constexpr double flashRadius = 9;
constexpr double flashTime = 1.5;
constexpr double flashSlow = 0.5;
constexpr double flashSlowOnWitch = 0.6;
constexpr double flashGlow = 0.3;

constexpr double sidestepTime = 0.45;

constexpr double slimeLife = 7;
constexpr double slimeRadius = 1.2;
constexpr double slimeSlow = 0.5;
constexpr Tick slimeDropEvery = 15;
/// A slow lasts a little longer than the time between checks, so that it has no gaps.
constexpr Tick slimeCheckEvery = 6;

/// Slows every foe on a disc, and the witch by her own share.
void slowFoes(Run& run, const Patch& patch, double seconds, double mult, double witchMult)
{
    const bool hostile = patch.side == Standing::Wild || patch.side == Standing::Enraged;
    if (hostile && isWithin(run.state.witch.position, patch.position, patch.radius)) {
        slowWitch(run, seconds, witchMult);
    }
    forEachFoeNear(run, patch.side, patch.species, patch.position, patch.radius,
                   [&](Creature& foe) { slow(run, foe, seconds, mult); });
}

Patch patchUnder(const Run& run, const Creature& one, double radius, double seconds)
{
    return {one.position, run.metres(radius), one.standing,
            one.species,  run.state.world,    run.after(seconds)};
}

void flash(Run& run, Creature& one)
{
    const Patch glow = patchUnder(run, one, flashRadius, flashGlow);
    one.moveReadyAt = run.after(run.fight.moveCooldown);
    run.state.bursts.push_back(glow);
    slowFoes(run, glow, flashTime, flashSlow, flashSlowOnWitch);
}

/// Besiegers do not lie in wait: two of them could hold each other up for ever.
bool liesInWait(Run& run, Creature& one, double away)
{
    const bool strikes = one.kind().move == Move::Strike;
    if (one.sprung || one.standing == Standing::Leashed || one.standing == Standing::Enraged) {
        return false;
    }
    if (away > run.metres(strikes ? snakeAmbush : spiderAmbush)) {
        halt(run, one);
        return true;
    }
    one.sprung = true;
    if (strikes && run.state.world >= one.readyAt) {
        beginAttack(run, one, 0);
        return true;
    }
    return false;
}

void tunnel(Run& run, Creature& one)
{
    const Fighter& fighter = run.fighterOf(one);
    const bool isThere = isFair(run, one, one.target);
    const Point target = positionOf(run, one.target);
    if (isThere && !isPhaseOver(run, one) && !isWithin(one.position, target, fighter.standOff(0))) {
        walk(one, target, tunnelSpeed * fighter.speed * speedFactor(run, one), 1);
        return;
    }
    one.phase = Phase::Free;
    one.velocity = {};
    one.moveReadyAt = run.after(tunnelCooldown);
    if (isThere && run.state.world >= one.readyAt) {
        beginAttack(run, one, surfacingWindUp);
    }
}

} // namespace

bool tryMove(Run& run, Creature& one, double away)
{
    const Move move = one.kind().move;
    if (move == Move::None || run.state.world < one.moveReadyAt) {
        return false;
    }
    switch (move) {
    case Move::Charge:
    case Move::LongCharge:
    case Move::HerdCharge:
    case Move::RamCharge:
        return tryCharge(run, one, away);
    case Move::Hop:
    case Move::Pounce:
        return tryLeap(run, one, away);
    case Move::Ambush:
    case Move::Strike:
        return liesInWait(run, one, away);
    case Move::Tunnel:
        if (away >= run.metres(tunnelFrom)) {
            enterPhase(run, one, Phase::Tunnelling, tunnelTime);
            return true;
        }
        break;
    case Move::DigIn:
        if (away <= run.metres(digWithin)) {
            one.dugInUntil = run.after(digTime);
            one.moveReadyAt = run.after(run.fight.moveCooldown);
        }
        break;
    case Move::Flash:
        if (away <= run.metres(flashRadius)) {
            flash(run, one);
        }
        break;
    case Move::Slime:
        run.state.slime.push_back(patchUnder(run, one, slimeRadius, slimeLife));
        one.moveReadyAt = run.state.world + slimeDropEvery;
        break;
    case Move::Brace:
    case Move::None:
        break;
    }
    return false;
}

void continueMove(Run& run, Creature& one)
{
    if (one.phase == Phase::Tunnelling) {
        tunnel(run, one);
        return;
    }
    const Fighter& fighter = run.fighterOf(one);
    if (one.phase == Phase::Sidestepping) {
        accelerate(one, one.heading * (fighter.speed * speedFactor(run, one)), fighter.accel);
    } else {
        halt(run, one);
        one.readyAt = run.state.world;
    }
    if (isPhaseOver(run, one)) {
        one.phase = Phase::Free;
    }
}

void noticeWindUp(Run& run, Creature& victim)
{
    if (victim.kind().move == Move::Brace && victim.isFighter() && victim.phase == Phase::Free &&
        victim.target.moves() && run.state.world >= victim.moveReadyAt) {
        enterPhase(run, victim, Phase::Bracing, braceTime);
        victim.moveReadyAt = run.after(run.fight.moveCooldown);
    }
}

void noticeMissile(Run& run, Creature& victim, const Missile& missile)
{
    const bool isFree = victim.phase == Phase::Free || victim.phase == Phase::Reacting;
    if (victim.kind().is(Nimble) && victim.isFighter() && isFree && takesPart(run, victim) &&
        victim.detail == Detail::Fine) {
        const Point aside = sideways(missile.direction);
        victim.heading = aside * (dot(aside, victim.position - missile.from) < 0 ? -1 : 1);
        enterPhase(run, victim, Phase::Sidestepping, sidestepTime);
    }
}

void spreadSlime(Run& run)
{
    State& state = run.state;
    if (state.world % slimeCheckEvery != 0) {
        return;
    }
    const auto hasFaded = [&](const Patch& patch) { return state.world >= patch.endsAt; };
    std::erase_if(state.slime, hasFaded);
    std::erase_if(state.bursts, hasFaded);
    for (const Patch& patch : state.slime) {
        slowFoes(run, patch, secondsOf(2 * slimeCheckEvery), slimeSlow, slimeSlow);
    }
}

} // namespace soundcheck::full
