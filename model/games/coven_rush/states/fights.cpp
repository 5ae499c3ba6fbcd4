#include "model/games/coven_rush/states/lots.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/watch.h"

namespace soundcheck::states {
namespace {

/// Metres that the army may stray from its lookout's centre before the lookout has to move.
constexpr double armySlack = 120;

/// Holds the foes that are in no other fight, and leaves only them in the list.
void engage(RunState& state, std::vector<Handle>& foes, Point place)
{
    std::erase_if(foes, [&](Handle foe) { return state.creatures[foe].foughtAt == state.now; });
    for (const Handle foe : foes) {
        state.creatures[foe].foughtAt = state.now;
        state.fighting.push_back(foe);
    }
    if (!foes.empty()) {
        state.fights.push_back(place);
    }
}

/// Each species pools its damage and spends it on the oldest opponents that it may harm.
/// Returns those left with no health.
std::vector<Handle> strike(Run& run, const std::vector<Handle>& side,
                           const std::vector<Handle>& opponents)
{
    const std::vector<Creature>& creatures = run.state.creatures;
    std::array<Millionths, allSpecies.size()> pools{};
    for (const Handle handle : side) {
        const Creature& creature = creatures[handle];
        pools[creature.species] += creature.health > 0 ? creature.damage : 0;
    }

    std::vector<Handle> beaten;
    for (int species = 0; species < std::ssize(pools); ++species) {
        Millionths pool = pools[species];
        const int spared = run.sparedBy(species);
        for (auto opponent = opponents.begin(); pool > 0 && opponent != opponents.end();
             ++opponent) {
            const Creature& creature = creatures[*opponent];
            if (creature.health > 0 && creature.species != spared) {
                pool -= wound(run, *opponent, pool);
                if (creature.health == 0) {
                    beaten.push_back(*opponent);
                }
            }
        }
    }
    return beaten;
}

void fightBand(Run& run, const Band& band, std::vector<Handle> foes, Point place)
{
    engage(run.state, foes, place);
    if (foes.empty()) {
        return;
    }
    sortOldestFirst(foes, run.state.creatures);
    for (const Handle beaten : strike(run, band.members, foes)) {
        defeat(run, beaten);
    }
    for (const Handle beaten : strike(run, foes, band.members)) {
        defeat(run, beaten);
    }
}

void fightLegend(Run& run, HappyLegend& legend)
{
    RunState& state = run.state;
    if (state.now < legend.near.quietUntil() && legend.health == legend.fullHealth) {
        return;
    }
    std::vector<Handle> foes = legend.near.inside(state.creatures, state.now);
    if (foes.empty() && legend.health < legend.fullHealth) {
        const double share = run.step() / run.rules.legends.healTime;
        const Millionths healed = toMillionths(fromMillionths(legend.fullHealth) * share);
        legend.health = std::min(legend.fullHealth, legend.health + healed);
    }
    engage(state, foes, legend.lair);
    for (const Handle foe : foes) {
        legend.health -= state.creatures[foe].damage;
    }
}

void fightLegends(Run& run)
{
    std::vector<HappyLegend>& legends = run.state.happyLegends;
    for (std::size_t index = 0; index < legends.size();) {
        fightLegend(run, legends[index]);
        if (legends[index].health <= 0) {
            wearDownLegend(run, legends[index].area);
        } else {
            ++index;
        }
    }
}

void fightGuards(Run& run)
{
    RunState& state = run.state;
    if (state.now < state.guardsQuietUntil) {
        return;
    }
    state.guardsQuietUntil = never;
    for (Guard& guard : state.guards) {
        if (state.now >= guard.lookout.quietUntil()) {
            std::vector<Handle> foes = guard.lookout.inside(state.creatures, state.now);
            if (!guard.band.members.empty()) {
                fightBand(run, guard.band, std::move(foes), guard.lookout.centre());
            }
        }
        state.guardsQuietUntil = std::min(state.guardsQuietUntil, guard.lookout.quietUntil());
    }
}

/// The one species that a band cannot engage, if all its members are of it.
int sparedByAll(const Run& run, const Band& band)
{
    const auto speciesOf = [&](Handle handle) { return run.state.creatures[handle].species; };
    const int first = speciesOf(band.members.front());
    const bool alike = std::ranges::all_of(
        band.members, [&](Handle member) { return speciesOf(member) == first; });
    return alike ? run.sparedBy(first) : noSpecies;
}

void fightArmy(Run& run)
{
    RunState& state = run.state;
    Army& army = state.army;
    const bool walkingToSiege =
        state.witch.task.errand == Errand::ToSiege && army.position != armyGoal(run.rules, state);
    if (army.band.members.empty() || walkingToSiege) {
        return;
    }
    const double radius = run.rules.states.guardRadius;
    if (!army.lookout.isPosted() ||
        distanceSquared(army.position, army.lookout.centre()) >= armySlack * armySlack) {
        army.lookout = postLookout(state, army.position, radius + armySlack);
    }
    std::vector<Handle> foes = army.lookout.inside(state.creatures, state.now);
    if (foes.empty()) {
        return;
    }
    const int spared = sparedByAll(run, army.band);
    std::erase_if(foes, [&](Handle foe) {
        const Creature& creature = state.creatures[foe];
        return creature.species == spared ||
               distanceSquared(creature.position(state.now), army.position) > radius * radius;
    });
    fightBand(run, army.band, std::move(foes), army.position);
}

} // namespace

void fight(Run& run)
{
    run.state.fighting.clear();
    run.state.fights.clear();
    if (!run.state.dazed.empty()) {
        expireDazed(run);
    }
    fightLegends(run);
    fightGuards(run);
    fightArmy(run);
}

} // namespace soundcheck::states
