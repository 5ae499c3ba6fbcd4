#include "model/games/coven_rush/states/journal.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/watch.h"
#include "model/games/coven_rush/world/fighting_value.h"

#include <utility>

namespace soundcheck::states {
namespace {

/// In area widths: how near its site the army must be for a legend to count it as kin.
constexpr double armyKinReach = 0.5;

void setMood(Run& run, int area, Mood mood)
{
    const Mood before = std::exchange(run.state.areas[area].mood, mood);
    if (run.journal && before != mood) {
        run.journal->changedMood(run, area, before);
    }
}

bool armyIsKin(const Run& run, int index)
{
    const RunState& state = run.state;
    const Area& area = run.forest.area(index);
    return distance(state.army.position, area.site) <= armyKinReach * run.forest.areaWidth() &&
           std::ranges::any_of(state.army.band.members, [&](Handle member) {
               return state.creatures[member].species == area.species;
           });
}

void markMenace(Run& run, Point lair)
{
    const double range = run.rules.legends.shotRange;
    for (int area = 0; area < run.forest.areaCount(); ++area) {
        if (distanceSquared(run.forest.area(area).site, lair) <= range * range) {
            run.state.areas[area].menaced = true;
        }
    }
}

void anger(Run& run, int area)
{
    RunState& state = run.state;
    const Point lair = lairOf(run.rules, run.forest, run.seed, area);
    state.angryLegends.insert(
        std::ranges::lower_bound(state.angryLegends, area, {}, &AngryLegend::area), {area, lair});
    state.angryLookAt = state.now;
    ++state.tally.angered;
    markMenace(run, lair);
    setMood(run, area, Mood::Angry);
}

void checkMood(Run& run, int index)
{
    AreaLife& area = run.state.areas[index];
    if (area.kin > 0 || armyIsKin(run, index)) {
        setMood(run, index, Mood::Asleep);
    } else if (area.mood == Mood::Asleep) {
        area.restlessSince = run.state.now;
        setMood(run, index, Mood::Restless);
    } else if (run.state.now - area.restlessSince >=
               stepsIn(run.rules.legends.angryAfter, run.step())) {
        anger(run, index);
    }
}

} // namespace

double legendValue(const Rules& rules, const HappyLegend& legend)
{
    return fightingValue(fromMillionths(legend.health), rules.creatures.dps[Legend]);
}

void watchForKin(Run& run, int area)
{
    std::vector<int>& lonely = run.state.lonely;
    const Mood mood = run.state.areas[area].mood;
    const bool calm = mood == Mood::Asleep || mood == Mood::Restless;
    if (calm && hasLegend(run.rules, run.forest, area) && std::ranges::count(lonely, area) == 0) {
        lonely.push_back(area);
    }
}

void chartMenace(Run& run)
{
    for (AreaLife& area : run.state.areas) {
        area.menaced = false;
    }
    for (const AngryLegend& legend : run.state.angryLegends) {
        markMenace(run, legend.lair);
    }
}

void makeLegendHappy(Run& run, int area)
{
    RunState& state = run.state;
    std::erase(state.lonely, area);
    const auto isThisOne = [=](const AngryLegend& legend) { return legend.area == area; };
    if (std::erase_if(state.angryLegends, isThisOne) > 0) {
        chartMenace(run);
    }

    const Millionths health =
        toMillionths(run.rules.creatures.hp[Legend] * run.rules.legends.defence);
    HappyLegend legend{area, lairOf(run.rules, run.forest, run.seed, area), health, health};
    postLegend(run, legend);
    state.happyLegends.insert(
        std::ranges::lower_bound(state.happyLegends, area, {}, &HappyLegend::area),
        std::move(legend));
    setMood(run, area, Mood::Happy);
}

void wearDownLegend(Run& run, int area)
{
    std::erase_if(run.state.happyLegends,
                  [=](const HappyLegend& legend) { return legend.area == area; });
    ++run.state.tally.wornDown;
    setMood(run, area, Mood::Asleep);
    watchForKin(run, area);
}

void checkMoods(Run& run)
{
    RunState& state = run.state;
    if (state.now < state.checkMoodsAt) {
        return;
    }
    state.checkMoodsAt = run.after(run.rules.legends.moodCheck);
    for (const int area : state.lonely) {
        checkMood(run, area);
    }
    std::erase_if(state.lonely, [&](int index) {
        return state.areas[index].kin > 0 || state.areas[index].mood == Mood::Angry;
    });
}

} // namespace soundcheck::states
