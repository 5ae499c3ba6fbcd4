#include "model/games/coven_rush/states/journal.h"

#include "model/base/text.h"
#include "model/games/coven_rush/states/wording.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace soundcheck::states {

void Journal::add(const Run& run, ForestEvent event)
{
    event.time = static_cast<double>(run.state.now + 1) * run.step();
    event.wave = run.state.clock.wave();
    event.toll = event.kind == ForestEventKind::Wave ? tollOf(run) : Toll();
    events.push_back(std::move(event));
}

Toll Journal::tollOf(const Run& run) const
{
    Millionths damage = 0;
    for (const Soundsystem& soundsystem : run.state.soundsystems) {
        damage += soundsystem.fullHealth - soundsystem.health;
    }
    return {fromMillionths(damage), static_cast<double>(m_quietSteps) * run.step()};
}

void Journal::noteStep(const Run& run)
{
    const RunState& state = run.state;
    const auto isStruck = [&](int index) { return state.soundsystems[index].damage > 0; };
    m_quietSteps +=
        state.fighting.empty() && std::ranges::none_of(state.standing, isStruck) ? 1 : 0;
}

void Journal::lost(const Run& run, const Creature& creature)
{
    add(run, {.kind = ForestEventKind::PartyLoss,
              .area = run.forest.areaAt(run.state.army.position),
              .text = "She loses " + withArticle(creatureName(creature.species, creature.level)),
              .species = creature.species,
              .level = creature.level,
              .isMinor = true});
}

void Journal::woke(const Run& run, int area)
{
    const AreaLife life = area == noArea ? AreaLife{} : run.state.areas[area];
    add(run, waveEvent(run.forest, run.state.clock.wave(), area, life.enraged, life.wokenValue));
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
        add(run, {.kind = ForestEventKind::Player,
                  .area = soundsystem.area,
                  .count = soundsystem.siegeCount,
                  .value = value,
                  .joined = army,
                  .text = fmt::format("She takes her army ({}) to the siege of {} ({})",
                                      valueLabel(toMillionths(army)),
                                      areaName(run.forest, soundsystem.area),
                                      valueLabel(toMillionths(value)))});
    }
}

void Journal::lostArmy(const Run& run)
{
    const int area = run.forest.areaAt(run.state.army.position);
    const std::string place = area == noArea ? "" : " in " + areaName(run.forest, area);
    add(run, {.kind = ForestEventKind::Player,
              .area = area,
              .text = "The last of her army is lost" + place});
}

void Journal::invited(const Run& run, const Creature& creature)
{
    add(run, {.kind = ForestEventKind::Befriended,
              .area = creature.birth.area,
              .count = 1,
              .value = fromMillionths(creature.value),
              .text = fmt::format("She invites {} of {}",
                                  withArticle(creatureName(creature.species, creature.level)),
                                  areaName(run.forest, creature.birth.area)),
              .species = creature.species,
              .level = creature.level});
}

void Journal::changedMood(const Run& run, int area, Mood before)
{
    add(run, moodEvent(run.forest, area, before, run.state.areas[area].mood));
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
    if (penalty > 0) {
        penalties.push_back({run.state.now + 1, soundsystem.position, penalty});
    }
    std::array<Millionths, allSpecies.size()> values{};
    for (const Handle handle : run.state.enraged) {
        const Creature& creature = run.state.creatures[handle];
        if (&run.state.soundsystems[creature.target] == &soundsystem) {
            values[creature.species] += creature.value;
        }
    }
    ForestEvent fall = fallEvent(run.forest, soundsystem.area, soundsystem.siegeCount,
                                 soundsystem.siegeValue, penalty);
    const auto* const most = std::ranges::max_element(values);
    fall.species = *most > 0 ? static_cast<int>(most - values.data()) : noSpecies;
    add(run, std::move(fall));
}

void Journal::marchedOn(const Run& run, int ruin, const std::vector<Handle>& marchers)
{
    const RunState& state = run.state;
    std::map<int, Column> columns;
    for (const Handle handle : marchers) {
        Column& column = columns[state.creatures[handle].target];
        ++column.count;
        column.value += state.creatures[handle].value;
    }
    for (auto& [index, column] : columns) {
        const Soundsystem& target = state.soundsystems[index];
        column.target = index;
        column.joins = target.siegeValue - column.value;
        add(run, marchEvent(run.forest, column, state.soundsystems[ruin].area, target.area));
    }
}

void Journal::beganLastStand(const Run& run)
{
    add(run, {.kind = ForestEventKind::March,
              .text = fmt::format("The last stand begins: sieges march and strike {} times as fast",
                                  run.rules.states.lastStand.factor)});
}

void Journal::passedNoReturn(const Run& run)
{
    const RunState& state = run.state;
    events.push_back({.time = static_cast<double>(state.now) * run.step(),
                      .kind = ForestEventKind::NoReturn,
                      .wave = state.clock.wave(),
                      .text = fmt::format("The point of no return: {} standing, of {} at the peak",
                                          state.standing.size(), state.tally.peakStanding)});
}

void Journal::ended(const Run& run)
{
    events.push_back({.time = static_cast<double>(run.state.now) * run.step(),
                      .kind = ForestEventKind::End,
                      .wave = run.state.clock.wave(),
                      .text = endingText(run.state.ending, run.state.clock.wave()),
                      .toll = tollOf(run)});
}

} // namespace soundcheck::states
