#include "model/games/coven_rush/full/rules/systems.h"
#include "model/games/coven_rush/world/fighting_value.h"
#include "model/games/coven_rush/world/population.h"

namespace soundcheck::full {
namespace {

bool isWildOrDazed(Standing standing)
{
    return standing == Standing::Wild || standing == Standing::Dazed;
}

/// Null for the wild, which their areas list, and for the gone.
std::vector<Handle>* listOf(State& state, const Creature& one)
{
    switch (one.standing) {
    case Standing::Dazed:
        return &state.dazed;
    case Standing::Happy:
        return &state.happy;
    case Standing::Leashed:
        return one.parked ? &state.parked : &state.stack;
    case Standing::Enraged:
        return &state.enraged;
    case Standing::Wild:
    case Standing::Gone:
        break;
    }
    return nullptr;
}

void relist(Run& run, Creature& one, Standing standing, bool parked)
{
    State& state = run.state;
    const Handle handle = run.handleOf(one);
    if (auto* list = listOf(state, one)) {
        std::erase(*list, handle);
    }
    if (isWildOrDazed(one.standing) && !isWildOrDazed(standing)) {
        std::erase(state.areas[one.area].wild, handle);
    }
    one.standing = standing;
    one.parked = parked;
    if (auto* list = listOf(state, one)) {
        list->push_back(handle);
    }
}

} // namespace

Handle addCreature(Run& run, const Birth& birth)
{
    State& state = run.state;
    const Handle handle = static_cast<Handle>(state.creatures.size());
    checkCreatureCount(handle + 1, "population.growth.perWave, party.lossPenalty, the size of the "
                                   "map or sim.maxWaves");
    Creature& one = state.creatures.emplace_back();
    one.position = birth.position;
    one.goal = birth.position;
    one.level = birth.level;
    one.species = static_cast<unsigned char>(birth.species);
    one.area = birth.area;
    one.pace = birth.pace;
    one.key = birth.key;
    one.standingSince = state.world;
    heal(run, one);
    if (one.level != Legend) {
        state.areas[one.area].wild.push_back(handle);
    }
    return handle;
}

void heal(const Run& run, Creature& one)
{
    const auto bodyOf = one.isHostile() ? enemyBody : friendlyBody;
    one.fullHealth = bodyOf(run.rules, one.species, one.level).hp;
    one.health = one.fullHealth;
}

void setStanding(Run& run, Creature& one, Standing standing)
{
    releaseBerry(run, one);
    if (one.level == Legend) {
        one.standing = standing;
    } else {
        relist(run, one, standing, false);
    }
    one.standingSince = run.state.world;
    one.velocity = {};
    one.phase = Phase::Free;
    one.target = {};
    one.napping = false;
    one.retreating = false;
    one.travelling = false;
    one.sprung = false;
    one.shovedUntil = 0;
    one.goal = one.position;
    one.restUntil = 0;
}

void makeHappy(Run& run, Creature& one)
{
    setStanding(run, one, Standing::Happy);
    one.affection = 0;
    heal(run, one);
}

void enrage(Run& run, Creature& one)
{
    setStanding(run, one, Standing::Enraged);
    one.affection = 0;
    one.siege = nearestSoundsystem(run.state, one.position);
}

void leash(Run& run, Creature& one)
{
    if (one.standing == Standing::Leashed) {
        relist(run, one, Standing::Leashed, false);
        return;
    }
    setStanding(run, one, Standing::Leashed);
    one.keepsToLair = false;
    heal(run, one);
}

void enlist(Run& run, Creature& one)
{
    leash(run, one);
    one.affection = 0;
    ++run.state.tally.leashed;
    run.note({Happening::Kind::Leashed, run.state.witch.area, run.handleOf(one)});
}

void park(Run& run, Creature& one, Point sigil)
{
    if (one.standing != Standing::Leashed) {
        leash(run, one);
    }
    relist(run, one, Standing::Leashed, true);
    one.sigil = sigil;
    one.sigilArea = run.grounds.areaAt(sigil);
    run.state.surveyedAt = longAgo;
}

void beat(Run& run, Creature& one, Handle attacker)
{
    run.note({.kind = Happening::Kind::Beaten,
              .area = one.area,
              .creature = run.handleOf(one),
              .other = static_cast<int>(one.standing),
              .attacker = attacker});
    one.health = 0;
    if (one.level == Legend) {
        setMood(run, run.grounds.lairIn(one.area), Mood::Asleep);
        return;
    }
    run.state.tally.partyLost += one.standing == Standing::Leashed ? 1 : 0;
    setStanding(run, one, one.standing == Standing::Wild ? Standing::Dazed : Standing::Gone);
}

void endDazes(Run& run)
{
    // They are listed in the order in which they fell.
    State& state = run.state;
    while (!state.dazed.empty()) {
        Creature& first = run.creature(state.dazed.front());
        if (state.world < first.standingSince + ticks(run.fight.daze)) {
            return;
        }
        setStanding(run, first, Standing::Gone);
    }
}

} // namespace soundcheck::full
