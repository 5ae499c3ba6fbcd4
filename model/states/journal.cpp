#include "model/states/journal.h"

#include "model/base/text.h"
#include "model/states/wording.h"

#include <fmt/format.h>

#include <map>

namespace soundcheck::states {
namespace {

std::string siegeWords(int count, double value)
{
    return fmt::format("{} ({})", counted(count, "enraged creature"), valueWords(value));
}

std::string_view moodChange(Mood before, Mood after)
{
    switch (after) {
    case Mood::Asleep:
        return before == Mood::Happy ? "is worn down, and sleeps again" : "is calmed by its kin";
    case Mood::Restless:
        return "has no kin left, and grows restless";
    case Mood::Angry:
        return "turns angry";
    case Mood::Happy:
        break;
    }
    return "is given a relic, and turns happy";
}

} // namespace

void Journal::add(const Run& run, Event event)
{
    event.time = static_cast<double>(run.state.now + 1) * run.step();
    event.wave = run.state.clock.wave();
    events.push_back(std::move(event));
}

void Journal::woke(const Run& run, int area)
{
    const int wave = run.state.clock.wave();
    if (area == noArea) {
        add(run, {.text = fmt::format("Wave {}: no area is left to wake", wave)});
        return;
    }
    const AreaLife& life = run.state.areas[area];
    add(run, {.kind = EventKind::Wave,
              .area = area,
              .count = life.enraged,
              .value = life.wokenValue,
              .text = fmt::format("Wave {} wakes {}, with {}", wave, placeName(run.forest, area),
                                  life.enraged == 0 ? "nobody left to enrage"
                                                    : siegeWords(life.enraged, life.wokenValue))});
}

void Journal::begins(const Run& run, const Task& task)
{
    const Witch& witch = run.state.witch;
    const bool newSiege = task.errand == Errand::ToSiege && task.place != witch.siege;
    if (newSiege || task.errand == Errand::Fly) {
        departures.push_back({run.state.now + 1, witch.position});
    }
    if (newSiege) {
        const Soundsystem& soundsystem = run.state.soundsystems[task.place];
        const double value = fromMillionths(soundsystem.siegeValue);
        const double army = fromMillionths(run.state.army.band.value);
        add(run, {.kind = EventKind::Player,
                  .area = soundsystem.area,
                  .count = soundsystem.siegeCount,
                  .value = value,
                  .joined = army,
                  .text = fmt::format("She takes her army ({}) to the siege of {} ({})",
                                      valueWords(army), placeName(run.forest, soundsystem.area),
                                      valueWords(value))});
    }
}

void Journal::invited(const Run& run, const Creature& creature)
{
    add(run, {.kind = EventKind::Player,
              .area = creature.birth.area,
              .count = 1,
              .value = fromMillionths(creature.value),
              .text = fmt::format("She invites {} of {}",
                                  withArticle(creatureName(creature.species, creature.level)),
                                  placeName(run.forest, creature.birth.area))});
}

void Journal::changedMood(const Run& run, int area, Mood before)
{
    add(run, {.kind = EventKind::Legend,
              .area = area,
              .text = fmt::format("The legend of {} {}", placeName(run.forest, area),
                                  moodChange(before, run.state.areas[area].mood))});
}

void Journal::shot(const Run& run, Point lair, const Creature& target)
{
    const RunState& state = run.state;
    const bool friendly = target.lot == Lot::Enraged;
    shots.push_back(
        {state.now + 1,
         {lair, friendly ? target.position(state.now) : state.army.position, friendly}});
}

void Journal::fell(const Run& run, const Soundsystem& soundsystem, double penalty)
{
    const double value = fromMillionths(soundsystem.siegeValue);
    std::string text =
        fmt::format("{} falls to {}", capitalised(placeName(run.forest, soundsystem.area)),
                    siegeWords(soundsystem.siegeCount, value));
    if (penalty > 0) {
        text += fmt::format(", and the next wave comes {} s sooner", std::round(penalty * 10) / 10);
        penalties.push_back({run.state.now + 1, soundsystem.position, penalty});
    }
    add(run, {.kind = EventKind::Fall,
              .area = soundsystem.area,
              .count = soundsystem.siegeCount,
              .value = value,
              .text = std::move(text)});
}

void Journal::marchedOn(const Run& run, int ruin, const std::vector<Handle>& marchers)
{
    struct Column {
        int count = 0;
        Millionths value = 0;
    };
    const RunState& state = run.state;
    std::map<int, Column> columns;
    for (const Handle handle : marchers) {
        Column& column = columns[state.creatures[handle].target];
        ++column.count;
        column.value += state.creatures[handle].value;
    }
    const int from = state.soundsystems[ruin].area;
    for (const auto& [index, column] : columns) {
        const Soundsystem& target = state.soundsystems[index];
        const bool merges = target.siegeCount > column.count;
        const double value = fromMillionths(column.value);
        const double joined = fromMillionths(target.siegeValue - column.value);
        add(run,
            {.kind = merges ? EventKind::Merge : EventKind::March,
             .area = target.area,
             .fromArea = from,
             .count = column.count,
             .value = value,
             .joined = joined,
             .text = fmt::format("{} set out from {} for {}{}", siegeWords(column.count, value),
                                 placeName(run.forest, from), placeName(run.forest, target.area),
                                 merges ? ", to join a siege of " + valueWords(joined) : "")});
    }
}

void Journal::beganLastStand(const Run& run)
{
    add(run, {.kind = EventKind::March,
              .text = fmt::format("The last stand begins: sieges march and strike {} times as fast",
                                  run.rules.states.lastStand.factor)});
}

void Journal::passedNoReturn(const Run& run)
{
    const RunState& state = run.state;
    events.push_back({.time = static_cast<double>(state.now) * run.step(),
                      .kind = EventKind::NoReturn,
                      .wave = state.clock.wave(),
                      .text = fmt::format("The point of no return: {} standing, of {} at the peak",
                                          state.standing.size(), state.tally.peakStanding)});
}

void Journal::ended(const Run& run)
{
    events.push_back({.time = static_cast<double>(run.state.now) * run.step(),
                      .kind = EventKind::End,
                      .wave = run.state.clock.wave(),
                      .text = endingText(run.state)});
}

} // namespace soundcheck::states
