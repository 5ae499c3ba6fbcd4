#include "model/games/coven_rush/full/rules/systems.h"

#include <utility>

namespace soundcheck::full {
namespace {

void lookForKin(Run& run, int lair)
{
    const Mood mood = run.state.legends[lair].mood;
    const AreaLife& area = run.state.areas[run.grounds.lairs()[lair].area];
    if (mood == Mood::Happy || (mood == Mood::Asleep && !area.isLive && !area.wild.empty())) {
        return;
    }
    if (hasKin(run, lair)) {
        setMood(run, lair, Mood::Asleep);
    } else if (mood == Mood::Asleep) {
        setMood(run, lair, Mood::Restless);
    }
}

Standing standingOf(Mood mood)
{
    if (mood == Mood::Angry) {
        return Standing::Enraged;
    }
    return mood == Mood::Happy ? Standing::Happy : Standing::Wild;
}

} // namespace

bool hasKin(const Run& run, int lair)
{
    const State& state = run.state;
    const int area = run.grounds.lairs()[lair].area;
    const int species = run.grounds.lairs()[lair].species;
    const auto anyOf = [&](const std::vector<Handle>& handles, auto isHere) {
        return std::ranges::any_of(handles, [&](Handle handle) {
            const Creature& one = run.creature(handle);
            return one.species == species && isHere(one);
        });
    };
    const auto belongs = [&](const Creature& one) { return one.area == area; };
    const auto besiegesItsOwn = [&](const Creature& one) {
        return belongs(one) && one.siege == state.areas[area].soundsystem;
    };
    return anyOf(state.areas[area].wild, belongs) || anyOf(state.happy, belongs) ||
           anyOf(state.enraged, besiegesItsOwn) ||
           anyOf(state.parked, [&](const Creature& one) { return one.sigilArea == area; });
}

int sleepingCircleAt(const Run& run, Point point)
{
    const std::vector<LegendLife>& legends = run.state.legends;
    const int lair = legends.empty() ? noLair : run.grounds.lairAt(point);
    return lair != noLair && !legends[lair].isAwake() ? lair : noLair;
}

void gainBuff(Run& run, Buff buff)
{
    run.state.buffs.push_back(buff);
    run.kit = kitOf(run.rules, run.state.buffs);
}

void setMood(Run& run, int lair, Mood mood)
{
    State& state = run.state;
    LegendLife& legend = state.legends[lair];
    if (legend.mood == mood) {
        return;
    }
    const Mood before = std::exchange(legend.mood, mood);
    legend.moodSince = state.world;
    legend.act = LegendLife::Act::Waiting;
    legend.actEnds = run.after(run.rules.legends.shotInterval / 2);
    legend.aims.clear();
    std::erase(state.stirring, lair);
    if (mood != Mood::Asleep) {
        state.stirring.push_back(lair);
    }

    Creature& body = run.creature(legend.body);
    setStanding(run, body, standingOf(mood));
    heal(run, body);
    body.position = run.grounds.lairs()[lair].centre;
    if (mood == Mood::Angry) {
        ++state.tally.legendsAngered;
        state.tally.firstAnger = std::min(state.tally.firstAnger, state.now + 1);
    }
    if (mood == Mood::Happy && !legend.gaveBuff) {
        legend.gaveBuff = true;
        gainBuff(run, {body.species});
    }
    locateWitch(run);
    run.note({Happening::Kind::Mood, body.area, legend.body, static_cast<int>(mood),
              static_cast<int>(before)});
}

void checkMoods(Run& run)
{
    if (run.grounds.isOpen()) {
        return; // In an arena a legend has no kin to miss, and one that is beaten stays asleep.
    }
    State& state = run.state;
    // Each legend has its own tick of the period, so that they do not all turn at once.
    const int period = std::max(1, ticks(run.rules.game.lairs.check));
    int first = state.world % period;
    for (int tick = 0; tick < std::min(run.glance, period); ++tick) {
        for (int lair = first; lair < std::ssize(state.legends); lair += period) {
            lookForKin(run, lair);
        }
        first = first + 1 < period ? first + 1 : 0;
    }

    const Tick patience = ticks(run.rules.legends.angryAfter);
    const auto hasHadEnough = [&](int lair) {
        const LegendLife& legend = state.legends[lair];
        return legend.mood == Mood::Restless && state.world >= legend.moodSince + patience;
    };
    for (auto found = std::ranges::find_if(state.stirring, hasHadEnough);
         found != state.stirring.end();
         found = std::ranges::find_if(state.stirring, hasHadEnough)) {
        setMood(run, *found, Mood::Angry);
    }
}

} // namespace soundcheck::full
