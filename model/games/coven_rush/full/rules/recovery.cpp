#include "model/games/coven_rush/full/rules/systems.h"

namespace soundcheck::full {
namespace {

bool isUntouchable(const Run& run)
{
    const State& state = run.state;
    const Witch& witch = state.witch;
    return !witch.isLanded() || (witch.circle != noLair && run.rules.game.lairs.slow) ||
           state.now < witch.blinkedAt + ticks(run.kit.blinkGone);
}

void knockOut(Run& run, const Blow& blow)
{
    State& state = run.state;
    Witch& witch = state.witch;
    const WitchHealthRules& health = run.rules.game.health;
    const int carried = static_cast<int>(state.stack.size());
    const double dropping = carried > 0 ? (carried + 0.5) * health.releaseEach : health.emptyBeat;
    witch.mode = Mode::KnockedOut;
    witch.nextDropAt = state.now + ticks(health.releaseEach);
    witch.backAt = state.now + ticks(dropping + health.teleport);
    witch.velocity = {};
    witch.thrown = {};
    witch.circle = noLair;
    witch.load = 0;
    witch.pull = {};

    ++state.tally.knockouts;
    state.tally.firstKnockout = std::min(state.tally.firstKnockout, state.now + 1);
    run.note({.kind = Happening::Kind::Knockout,
              .area = witch.area,
              .creature = blow.from,
              .count = carried});
}

void throwAndStagger(Run& run, const Blow& blow, Point origin)
{
    Witch& witch = run.state.witch;
    const WitchHealthRules& health = run.rules.game.health;
    const double usual = health.throwBase + health.throwScale * blow.knockback;
    const double metres =
        std::min(blow.ramming ? std::max(usual, health.throwCharge) : usual, health.throwMax);
    witch.thrown = bearing(origin, witch.position) * metres;

    if (run.state.now >= witch.staggeredUntil + ticks(health.immune)) {
        const double extra = health.stunScale * std::max(0.0, metres - health.throwBase);
        witch.staggeredUntil =
            run.state.now + ticks(std::min(health.stunBase + extra, health.stunMax));
    }
}

void lieKnockedOut(Run& run)
{
    State& state = run.state;
    Witch& witch = state.witch;
    const bool isBack = state.now >= witch.backAt;
    while (!state.stack.empty() && (isBack || state.now >= witch.nextDropAt)) {
        Creature& newest = run.creature(state.stack.back());
        // A sigil off the map could never be picked up again.
        const bool isOffMap =
            !run.grounds.isOpen() && run.grounds.areaAt(newest.position) == noArea;
        park(run, newest, isOffMap ? witch.position : newest.position);
        witch.nextDropAt += ticks(run.rules.game.health.releaseEach);
    }
    if (isBack) {
        witch.mode = Mode::Landed;
        witch.position = treehouse;
        witch.hits = run.rules.game.health.hits;
        witch.staggeredUntil = longAgo;
        locateWitch(run);
    }
}

} // namespace

bool hitWitch(Run& run, const Blow& blow, Point origin)
{
    State& state = run.state;
    Witch& witch = state.witch;
    const WitchHealthRules& health = run.rules.game.health;
    if (isUntouchable(run) || state.now < witch.hitAt + ticks(health.grace)) {
        return false;
    }
    ++state.tally.hitsTaken;
    run.note({Happening::Kind::Hit, witch.area, blow.from});
    witch.hitAt = state.now;
    witch.repairAt = state.now + ticks(health.repairTime);
    if (!witch.endlessHits && --witch.hits <= 0) {
        knockOut(run, blow);
    } else {
        throwAndStagger(run, blow, origin);
    }
    return true;
}

void slowWitch(Run& run, double seconds, double mult)
{
    if (!isUntouchable(run)) {
        run.state.witch.slowedUntil = run.state.now + ticks(seconds);
        run.state.witch.slowMult = mult;
    }
}

void recover(Run& run)
{
    Witch& witch = run.state.witch;
    const WitchHealthRules& health = run.rules.game.health;
    if (witch.mode == Mode::KnockedOut) {
        lieKnockedOut(run);
    } else if (witch.hits != health.hits && run.state.now >= witch.repairAt) {
        witch.hits = std::min(witch.hits + 1, health.hits);
        witch.repairAt = run.state.now + ticks(health.repairTime);
    }
}

} // namespace soundcheck::full
