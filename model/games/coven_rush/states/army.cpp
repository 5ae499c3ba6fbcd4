#include "model/games/coven_rush/states/lots.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/world/fighting_value.h"

namespace soundcheck::states {
namespace {

constexpr double postSeconds = 2;

/// The standing soundsystem nearest to another one, or that one if it stands alone.
const Soundsystem& nearestOther(const RunState& state, const Soundsystem& from)
{
    const Soundsystem* nearest = &from;
    double least = std::numeric_limits<double>::infinity();
    for (const int index : state.standing) {
        const Soundsystem& other = state.soundsystems[index];
        const double away = distanceSquared(other.position, from.position);
        if (&other != &from && away < least) {
            nearest = &other;
            least = away;
        }
    }
    return *nearest;
}

Point choosePost(const Run& run)
{
    const RunState& state = run.state;
    const auto siegeValue = [&](int index) { return state.soundsystems[index].siegeValue; };
    const Soundsystem& besieged =
        state.soundsystems[std::ranges::max(state.standing, {}, siegeValue)];
    if (besieged.siegeValue == 0) {
        const std::span<const int> upcoming = state.order.upcoming();
        return upcoming.empty() ? state.army.post : run.forest.area(upcoming.front()).spot;
    }
    const bool failing =
        static_cast<double>(besieged.health) <
        run.rules.states.witch.retreatHealth * static_cast<double>(besieged.fullHealth);
    return failing ? nearestOther(state, besieged).position : besieged.position;
}

const Point& goalOf(const Rules& rules, const RunState& state)
{
    if (rules.states.witch.policy == Policy::Mass) {
        return state.army.post;
    }
    const Witch& witch = state.witch;
    return witch.siege == noSoundsystem ? witch.position : state.soundsystems[witch.siege].position;
}

void walk(Run& run, const Point& goal)
{
    Army& army = run.state.army;
    if (army.position == goal) {
        return;
    }
    const double stride = run.rules.travel.posseSpeed() * run.step();
    const double away = distance(army.position, goal);
    army.position =
        away <= stride ? goal : army.position + (goal - army.position) * (stride / away);
}

void graze(Run& run, const Point& goal)
{
    RunState& state = run.state;
    const BerryRules& berries = run.rules.berries;
    const int area = state.witch.area;
    if (area == noArea || state.areas[area].grazed || state.army.band.members.empty() ||
        distanceSquared(state.army.position, goal) > berries.reach * berries.reach) {
        return;
    }
    state.areas[area].grazed = true;
    state.army.berries +=
        (berries.fewestPerArea + berries.mostPerArea) / 2 * run.rules.world.reward;
    spendBerries(run);
}

} // namespace

void spendBerries(Run& run)
{
    Army& army = run.state.army;
    for (const Level level : {Baby, Young}) {
        for (const Handle handle : army.band.members) {
            const Creature& creature = run.state.creatures[handle];
            if (creature.level != level) {
                continue;
            }
            const int cost = berryCost(run.rules, creature.species, level);
            if (army.berries < cost) {
                return;
            }
            army.berries -= cost;
            evolve(run, handle);
        }
    }
}

Point armyGoal(const Rules& rules, const RunState& state)
{
    return goalOf(rules, state);
}

void moveArmy(Run& run)
{
    RunState& state = run.state;
    Army& army = state.army;
    if (run.rules.states.witch.policy == Policy::Mass && state.now >= army.choosePostAt) {
        army.post = choosePost(run);
        army.choosePostAt = run.after(postSeconds);
    }
    const Point& goal = goalOf(run.rules, state);
    walk(run, goal);
    graze(run, goal);
    state.tally.peakArmy = std::max(state.tally.peakArmy, army.band.value);
}

} // namespace soundcheck::states
