#include "model/games/coven_rush/full/bouts/script.h"
#include "model/games/coven_rush/full/rules/step.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/march.h"
#include "model/games/coven_rush/world/population.h"

#include <algorithm>

namespace soundcheck::arena {
namespace {

using namespace full;

constexpr double elbowRoom = 3.5; ///< Metres between neighbours.
constexpr int rankWidth = 12;
constexpr double jitter = 0.5;
constexpr double witchBehindParty = 8;
constexpr double goldenAngle = 2.39996;
/// The share of a scatter's radius that is left clear round the witch.
constexpr double clearMiddle = 12.0 / 42;

enum Side : unsigned char { Party, Enemies };

/// One from each group in turn, so that a mixed side is mixed on the ground too.
std::vector<const ArenaGroup*> dealt(const std::vector<ArenaGroup>& groups)
{
    std::vector<const ArenaGroup*> order;
    const int total = headCount(groups);
    for (int round = 0; std::ssize(order) < total; ++round) {
        for (const ArenaGroup& group : groups) {
            if (round < group.count) {
                order.push_back(&group);
            }
        }
    }
    return order;
}

Point placeInRanks(const ArenaSetup& setup, Side side, int index, int count)
{
    const int rank = index / rankWidth;
    const int abreast = std::min(rankWidth, count - rank * rankWidth);
    const double back = setup.distance / 2 + rank * elbowRoom;
    return {side == Party ? -back : back, (index % rankWidth - (abreast - 1) / 2.0) * elbowRoom};
}

Point placeOf(const ArenaSetup& setup, Side side, int index, int count)
{
    if (setup.layout == ArenaLayout::Lines) {
        return placeInRanks(setup, side, index, count);
    }
    if (side == Party) {
        return heading(goldenAngle * index) * (elbowRoom * std::sqrt((index + 1) / 2.0));
    }
    if (setup.layout == ArenaLayout::Ring) {
        return heading(fullTurn * index / count) * setup.distance;
    }
    const double out = clearMiddle + (1 - clearMiddle) * std::sqrt((index + 0.5) / count);
    return heading(goldenAngle * index) * (setup.distance * out);
}

Point witchPlace(const ArenaSetup& setup)
{
    if (setup.layout != ArenaLayout::Lines) {
        return {};
    }
    const int count = headCount(setup.party);
    return {count == 0 ? -setup.distance / 2
                       : placeInRanks(setup, Party, count - 1, count).x - witchBehindParty,
            0};
}

void addLairs(const ArenaSetup& setup, Side side, std::vector<Lair>& lairs)
{
    const std::vector<const ArenaGroup*> order = dealt(side == Party ? setup.party : setup.enemies);
    const int count = static_cast<int>(order.size());
    for (int index = 0; index < count; ++index) {
        if (order[index]->level == Legend) {
            lairs.push_back({.species = speciesNamed(order[index]->species),
                             .centre = placeOf(setup, side, index, count)});
        }
    }
}

/// In the next lair. It gives no buff, since the set-up says which she has.
void wakeLegend(Run& run, Side side, std::uint64_t key)
{
    const int index = static_cast<int>(run.state.legends.size());
    const Lair& lair = run.grounds.lairs()[index];
    const Handle body = addCreature(run, {lair.species, Legend, lair.area, lair.centre, 1, key});
    run.state.legends.push_back({.body = body, .gaveBuff = true});
    setMood(run, index, side == Party ? Mood::Happy : Mood::Angry);
}

void addSide(Run& run, const ArenaSetup& setup, Side side)
{
    const std::vector<const ArenaGroup*> order = dealt(side == Party ? setup.party : setup.enemies);
    const int count = static_cast<int>(order.size());
    const double spread = run.rules.creatures.paceSpread;
    for (int index = 0; index < count; ++index) {
        const int species = speciesNamed(order[index]->species);
        const auto key = 2 * static_cast<std::uint64_t>(index) + side;
        if (order[index]->level == Legend) {
            wakeLegend(run, side, key);
            continue;
        }
        const Draw draw = Draw(run.grounds.seed(), Purpose::Arena).of(key);
        // Never inward, since the distance may be the very edge of a charge's range.
        const Point place = placeOf(setup, side, index, count);
        const Point position = pointInDisc(place + unit(place) * jitter, jitter, draw.of(0));
        const double pace = draw.of(1).between(1 - spread, 1 + spread);
        Creature& one = run.creature(
            addCreature(run, {species, order[index]->level, run.grounds.forest().home(), position,
                              pace * speciesPace(run.rules, species), key}));
        if (side == Party) {
            leash(run, one);
            park(run, one, position);
        } else if (setup.enraged) {
            enrage(run, one);
        }
    }
}

} // namespace

Script::Script(const ArenaSetup& given) : setup(checked(given)), hasFighters(partyFights(setup))
{
    if (hasWitch(setup)) {
        movement = movementNamed(setup.movement);
    }
    addLairs(setup, Party, lairs);
    addLairs(setup, Enemies, lairs);
}

Bout stage(Run& run, const Script& script)
{
    const ArenaSetup& setup = script.setup;
    Witch& witch = run.state.witch;
    witch.present = hasWitch(setup);
    witch.endlessHits = setup.endlessHits;
    witch.position = witchPlace(setup);
    witch.area = run.grounds.areaAt(witch.position);
    for (const std::string& giver : setup.buffs) {
        gainBuff(run, {speciesNamed(giver)});
    }
    addSide(run, setup, Party);
    addSide(run, setup, Enemies);

    Bout bout{.firstEnemy = headCount(setup.party)};
    bout.partyAtStart = partyLeft(run, bout);
    bout.enemiesAtStart = enemiesLeft(run, bout);
    return bout;
}

} // namespace soundcheck::arena
