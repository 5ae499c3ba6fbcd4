#include "model/games/coven_rush/siege/picture.h"

#include "model/base/text.h"
#include "model/games/coven_rush/siege/muster.h"
#include "model/games/coven_rush/siege/narration.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck::siege {
namespace {

constexpr double popupSeconds = 30;

float shareOf(Millionths health, Millionths full)
{
    return static_cast<float>(static_cast<double>(health) / static_cast<double>(full));
}

void addSiege(const Context& context, const State& state, const Soundsystem& soundsystem,
              ForestFrame& frame)
{
    if (soundsystem.besiegers.empty()) {
        return;
    }
    frame.sieges.push_back({soundsystem.area, soundsystem.position,
                            fromMillionths(soundsystem.siegeValue), state.countAt(soundsystem)});
    for (const Pack& pack : state.packsAt(soundsystem)) {
        const Point position = pack.positionAt(state.now);
        const Activity activity = activityOf(pack, state.now);
        if (activity == Activity::Marching) {
            frame.marches.push_back({position, soundsystem.position});
        }
        for (int member = 0; member < pack.count; ++member) {
            frame.creatures.push_back({.id = pack.id + member,
                                       .position = position,
                                       .huddle = member,
                                       .species = context.forest.area(pack.origin).species,
                                       .level = pack.level,
                                       .state = CreatureState::Enraged,
                                       .activity = activity,
                                       .healthShare = shareOf(pack.health, pack.fullHealth)});
        }
    }
}

void addSoundsystem(const Context& context, const State& state, const Soundsystem& soundsystem,
                    ForestFrame& frame)
{
    SoundsystemMark mark{soundsystem.area, soundsystem.position, soundsystem.radius,
                         fromMillionths(state.healthOf(soundsystem)),
                         fromMillionths(soundsystem.fullHealth)};
    if (soundsystem.hasFallenBy(state.now)) {
        mark.fellAt = context.secondsAt(soundsystem.fallsAt);
        const double faded = (frame.time - *mark.fellAt) / popupSeconds;
        if (soundsystem.penalty > 0 && faded < 1) {
            frame.popups.push_back(
                {mark.position, signedNumber(-soundsystem.penalty) + " s", faded});
        }
    }
    frame.soundsystems.push_back(mark);
}

void addWildArea(const Context& context, const Scenery& scenery, const State& state, int index,
                 ForestFrame& frame)
{
    const Area& area = context.forest.area(index);
    for (const Resident& resident : scenery.residents[index]) {
        if (isWon(state, index, resident)) {
            continue;
        }
        frame.creatures.push_back(
            {.id = creatureId(area, static_cast<Troop>(resident.level), resident.number),
             .position = resident.position,
             .species = area.species,
             .level = resident.level});
    }
    const std::array<int, 3> grown = grownLeftIn(context, state, index);
    int huddle = 0;
    for (const Level level : {Adult, Young}) {
        const Troop troop = level == Adult ? Troop::GrownAdult : Troop::GrownYoung;
        for (int number = 0; number < grown[level]; ++number) {
            frame.creatures.push_back({.id = creatureId(area, troop, number),
                                       .position = area.site,
                                       .huddle = huddle++,
                                       .species = area.species,
                                       .level = level});
        }
    }
}

void addGuard(const Context& context, const Guard& guard, ForestFrame& frame)
{
    const Area& area = context.forest.area(guard.area);
    const double radius = context.rules.siege.guardRadius;
    frame.legends.push_back({creatureId(area, Troop::HappyLegend), guard.position, area.species,
                             Mood::Happy, radius, shareOf(guard.health, guard.fullHealth)});
    if (guard.fighting) {
        frame.fights.push_back({guard.position, radius});
    }
}

} // namespace

Activity activityOf(const Pack& pack, Step now)
{
    if (pack.isHeld) {
        return Activity::Fighting;
    }
    if (pack.walkedBy(now) < pack.walk.steps) {
        return Activity::Marching;
    }
    return pack.stalls ? Activity::Stalled : Activity::Striking;
}

Scenery sceneryOf(const Context& context)
{
    Scenery scenery{makeTerrain(context.forest, context.rules.map)};
    for (int area = 0; area < context.forest.areaCount(); ++area) {
        scenery.residents.push_back(
            residentsOf(context.rules, context.forest, context.seed, area, Young));
    }
    return scenery;
}

ForestFrame frameOf(const Context& context, const Scenery& scenery, const State& state)
{
    // The last frame still shows the siege that ended the run, so fallen soundsystems count too.
    Millionths allSieges = 0;
    for (const Soundsystem& soundsystem : state.soundsystems) {
        allSieges += soundsystem.siegeValue;
    }
    ForestFrame frame{.terrain = scenery.terrain,
                      .time = context.secondsAt(state.now),
                      .wave = state.clock.wave(),
                      .ending = endingText(state.ending, state.clock.wave()),
                      .readings = {fmt::format("{} standing", state.standing.size()),
                                   "player " + valueLabel(state.player.value),
                                   "sieges " + valueLabel(allSieges)}};
    for (const Soundsystem& soundsystem : state.soundsystems) {
        addSoundsystem(context, state, soundsystem, frame);
        addSiege(context, state, soundsystem, frame);
    }
    frame.areas = areaStates(context.forest, state.order, context.rules.waves, frame.soundsystems);
    for (int area = 0; area < context.forest.areaCount(); ++area) {
        if (frame.areas[area] != AreaState::Party && frame.areas[area] != AreaState::Fallen) {
            addWildArea(context, scenery, state, area, frame);
        }
    }
    for (const Guard& guard : state.guards) {
        addGuard(context, guard, frame);
    }
    return frame;
}

} // namespace soundcheck::siege
