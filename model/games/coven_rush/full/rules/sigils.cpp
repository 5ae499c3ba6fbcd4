#include "model/games/coven_rush/full/rules/systems.h"

// The sigil button: runes, parked sigils, relics and quests.
namespace soundcheck::full {
namespace {

/// The nearest of some creatures whose `placeOf` is within a distance of her, or null.
template <typename PlaceOf>
Creature* nearestOf(Run& run, const std::vector<Handle>& handles, double metres, PlaceOf placeOf)
{
    Creature* nearest = nullptr;
    double least = metres * metres;
    for (const Handle handle : handles) {
        const std::optional<Point> place = placeOf(run.creature(handle));
        if (place && distanceSquared(*place, run.state.witch.position) <= least) {
            least = distanceSquared(*place, run.state.witch.position);
            nearest = &run.creature(handle);
        }
    }
    return nearest;
}

Creature* nearestSigil(Run& run, double metres)
{
    return nearestOf(run, run.state.parked, metres,
                     [](const Creature& one) { return std::optional(one.sigil); });
}

bool collectRune(Run& run)
{
    Creature* happy =
        nearestOf(run, run.state.happy, run.rules.game.leash.runeRadius, [&](const Creature& one) {
            return hasRune(run, one) ? std::optional(one.position) : std::nullopt;
        });
    if (happy) {
        enlist(run, *happy);
    }
    return happy != nullptr;
}

bool collectRelic(Run& run)
{
    State& state = run.state;
    const auto relic = std::ranges::find_if(state.relics, [&](Point place) {
        return isWithin(place, state.witch.position, run.rules.game.leash.pickRadius);
    });
    if (relic == state.relics.end()) {
        return false;
    }
    state.relics.erase(relic);
    ++state.witch.relics;
    run.note({Happening::Kind::RelicFound, state.witch.area});
    return true;
}

bool liftSigil(Run& run)
{
    Creature* guard = nearestSigil(run, run.rules.game.leash.pickRadius);
    if (guard) {
        leash(run, *guard);
    }
    return guard != nullptr;
}

/// Whether the newest sigil is what the legend of the circle that she stands in dreams of.
bool holdsTheDream(const Run& run)
{
    const State& state = run.state;
    const int lair = state.witch.circle;
    if (lair == noLair || state.stack.empty() || state.legends[lair].questDone) {
        return false;
    }
    const std::optional<Dream>& dream = run.grounds.lairs()[lair].dream;
    const Creature& newest = run.creature(state.stack.back());
    return dream && dream->species == newest.species && dream->level == newest.level;
}

void completeQuest(Run& run, Handle gift)
{
    State& state = run.state;
    const Lair& lair = run.grounds.lairs()[state.witch.circle];
    LegendLife& legend = state.legends[state.witch.circle];
    legend.questDone = true;
    const double strength = 1 + run.rules.game.quests.far * lair.dream->far;
    if (!legend.gaveBuff) {
        legend.gaveBuff = true;
        gainBuff(run, {lair.species, strength});
    }

    AreaLife& area = state.areas[lair.area];
    area.friendly = !area.hasWoken();
    ++state.tally.quests;
    state.tally.questsInTime += area.friendly ? 1 : 0;
    state.tally.firstQuest = std::min(state.tally.firstQuest, state.now + 1);
    run.note(
        {.kind = Happening::Kind::Quest, .area = lair.area, .creature = gift, .value = strength});
}

bool spendRelic(Run& run)
{
    State& state = run.state;
    if (state.witch.relics == 0 || state.witch.circle == noLair || holdsTheDream(run)) {
        return false;
    }
    --state.witch.relics;
    ++state.tally.relicsSpent;
    state.tally.firstRelic = std::min(state.tally.firstRelic, state.now + 1);
    setMood(run, state.witch.circle, Mood::Happy);
    return true;
}

void parkNewest(Run& run)
{
    State& state = run.state;
    if (state.stack.empty() || nearestSigil(run, run.rules.game.leash.spacing)) {
        return;
    }
    const Handle newest = state.stack.back();
    const bool isDream = holdsTheDream(run);
    park(run, run.creature(newest), state.witch.position);
    run.note({Happening::Kind::Parked, state.witch.area, newest});
    if (isDream) {
        completeQuest(run, newest);
    }
}

} // namespace

void pressSigil(Run& run, const Controls& controls)
{
    State& state = run.state;
    if (controls.cycle && !state.stack.empty() && state.witch.mode != Mode::KnockedOut) {
        std::ranges::rotate(state.stack, state.stack.end() - 1);
    }
    if (!state.witch.isLanded() || (!controls.sigil && !controls.collect)) {
        return;
    }
    if (collectRune(run) || collectRelic(run) || !controls.sigil) {
        return;
    }
    if (!liftSigil(run) && !spendRelic(run)) {
        parkNewest(run);
    }
}

} // namespace soundcheck::full
