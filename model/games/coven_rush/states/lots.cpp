#include "model/games/coven_rush/states/lots.h"

#include "model/games/coven_rush/states/journal.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/watch.h"
#include "model/games/coven_rush/world/fighting_value.h"

namespace soundcheck::states {
namespace {

/// Sums over a run's 200,000 creatures must fit in millionths. Only several knobs at their hard
/// limits together come near these.
constexpr double mostHealth = 4e7;
constexpr double mostDps = 4e6;

Millionths valueOf(const Creature& creature)
{
    return toMillionths(fightingValue(fromMillionths(creature.health), creature.dps));
}

void embody(Creature& creature, const Body& body, double step, double healthShare = 1)
{
    const double hp = std::min(body.hp, mostHealth);
    creature.dps = std::min(body.dps, mostDps);
    creature.damage = toMillionths(creature.dps * step);
    creature.fullHealth = std::max<Millionths>(1, toMillionths(hp));
    creature.health = std::max<Millionths>(1, toMillionths(hp * healthShare));
    creature.value = valueOf(creature);
}

Handle addCreature(Run& run, const Birth& birth)
{
    run.state.creatures.push_back({.id = birth.id(),
                                   .birth = birth,
                                   .species = run.forest.area(birth.area).species,
                                   .level = birth.level});
    return static_cast<Handle>(run.state.creatures.size()) - 1;
}

void join(Band& band, Handle handle, const std::vector<Creature>& creatures)
{
    const auto idOf = [&](Handle member) { return creatures[member].id; };
    band.members.insert(std::ranges::upper_bound(band.members, idOf(handle), {}, idOf), handle);
    band.value += creatures[handle].value;
}

void leave(Band& band, Handle handle, const Creature& creature)
{
    band.members.erase(std::ranges::find(band.members, handle));
    band.value -= creature.value;
}

Guard& guardOf(Run& run, int area)
{
    std::vector<Guard>& guards = run.state.guards;
    auto place = std::ranges::lower_bound(guards, area, {}, &Guard::area);
    if (place == guards.end() || place->area != area) {
        place = guards.insert(place, {.area = area});
        postGuard(run, *place);
    }
    return *place;
}

void settleLocalFight(AreaLife& area, LocalFight outcome)
{
    if (area.localFight == LocalFight::Open) {
        area.localFight = outcome;
    }
}

void makeHappy(Run& run, Handle handle)
{
    Creature& creature = run.state.creatures[handle];
    creature.lot = Lot::Happy;
    embody(creature, friendlyBody(run.rules, creature.species, creature.level), run.step());
    join(guardOf(run, creature.birth.area).band, handle, run.state.creatures);
    run.state.areas[creature.birth.area].happyFighters += creature.level > Baby ? 1 : 0;
    noteTurn(run, creature, Turn::Invited);
}

void leaveGuard(Run& run, Handle handle)
{
    const Creature& creature = run.state.creatures[handle];
    leave(findGuard(run.state, creature.birth.area)->band, handle, creature);
    AreaLife& area = run.state.areas[creature.birth.area];
    if (creature.level > Baby && --area.happyFighters == 0) {
        settleLocalFight(area, LocalFight::Lost);
    }
}

void loseKin(Run& run, int area)
{
    if (--run.state.areas[area].kin == 0) {
        watchForKin(run, area);
    }
}

/// Returns whether it lies dazed.
bool beatEnraged(Run& run, Handle handle)
{
    RunState& state = run.state;
    Creature& creature = state.creatures[handle];
    leaveSiege(run, creature);
    state.enraged.erase(std::ranges::find(state.enraged, handle));
    ++state.tally.enragedBeaten;
    AreaLife& area = state.areas[creature.birth.area];
    if (--area.enraged == 0) {
        settleLocalFight(area, LocalFight::Won);
    }

    const StateRules& rules = run.rules.states;
    creature.walk = {.from = creature.position(state.now)};
    if (rules.dazedTime > 0 &&
        distance(creature.walk.from, state.witch.position) <= rules.dazeRadius) {
        state.dazed.push_back({handle, run.after(rules.dazedTime)});
        return true;
    }
    return false;
}

} // namespace

Handle enrage(Run& run, const Birth& birth, Point position, double pace)
{
    const Handle handle = addCreature(run, birth);
    Creature& creature = run.state.creatures[handle];
    creature.lot = Lot::Enraged;
    creature.pace = pace;
    embody(creature, enemyBody(run.rules, creature.species, creature.level), run.step());
    run.state.enraged.push_back(handle);
    ++run.state.areas[birth.area].enraged;
    noteTurn(run, creature, Turn::Enraged);
    marchOnNearest(run, handle, position, run.state.now);
    return handle;
}

Handle befriend(Run& run, const Birth& birth)
{
    const Handle handle = addCreature(run, birth);
    makeHappy(run, handle);
    return handle;
}

void befriendDazed(Run& run, Handle handle)
{
    std::erase_if(run.state.dazed, [=](const Dazed& dazed) { return dazed.creature == handle; });
    makeHappy(run, handle);
}

void leash(Run& run, Handle handle)
{
    RunState& state = run.state;
    Creature& creature = state.creatures[handle];
    leaveGuard(run, handle);
    loseKin(run, creature.birth.area);
    creature.lot = Lot::Leashed;
    join(state.army.band, handle, state.creatures);
    ++state.tally.leashed;
    noteTurn(run, creature, Turn::Leashed);
}

void evolve(Run& run, Handle handle)
{
    Creature& creature = run.state.creatures[handle];
    Band& army = run.state.army.band;
    army.value -= creature.value;
    creature.level = static_cast<Level>(creature.level + 1);
    embody(creature, friendlyBody(run.rules, creature.species, creature.level), run.step(),
           creature.healthShare());
    army.value += creature.value;
    ++run.state.tally.evolved;
    noteTurn(run, creature, Turn::Evolved);
}

Millionths wound(Run& run, Handle handle, Millionths damage)
{
    RunState& state = run.state;
    Creature& creature = state.creatures[handle];
    const Millionths taken = std::min(damage, creature.health);
    creature.health -= taken;
    const Millionths lost = creature.value - valueOf(creature);
    creature.value -= lost;
    if (creature.lot == Lot::Enraged) {
        state.soundsystems[creature.target].siegeValue -= lost;
    } else if (creature.lot == Lot::Leashed) {
        state.army.band.value -= lost;
    } else {
        findGuard(state, creature.birth.area)->band.value -= lost;
    }
    return taken;
}

void defeat(Run& run, Handle handle)
{
    Creature& creature = run.state.creatures[handle];
    if (creature.lot == Lot::Enraged && beatEnraged(run, handle)) {
        creature.lot = Lot::Dazed;
        noteTurn(run, creature, Turn::Dazed);
        return;
    }
    if (creature.lot == Lot::Happy) {
        leaveGuard(run, handle);
    }
    if (creature.lot == Lot::Leashed) {
        leave(run.state.army.band, handle, creature);
        if (run.journal) {
            run.journal->lost(run, creature);
        }
        if (run.journal && run.state.army.band.members.empty()) {
            run.journal->lostArmy(run);
        }
    } else {
        loseKin(run, creature.birth.area);
    }
    creature.lot = Lot::Gone;
    noteTurn(run, creature, Turn::Gone);
}

void expireDazed(Run& run)
{
    const auto isOver = [&](const Dazed& dazed) { return dazed.until <= run.state.now; };
    for (const Dazed& dazed : run.state.dazed) {
        if (isOver(dazed)) {
            defeat(run, dazed.creature);
        }
    }
    std::erase_if(run.state.dazed, isOver);
}

Point gatheringPlace(const Forest& forest, const RunState& state, int area)
{
    return state.areas[area].hasWoken() ? forest.area(area).spot : forest.area(area).site;
}

Guard* findGuard(RunState& state, int area)
{
    const auto place = std::ranges::lower_bound(state.guards, area, {}, &Guard::area);
    return place != state.guards.end() && place->area == area ? &*place : nullptr;
}

} // namespace soundcheck::states
