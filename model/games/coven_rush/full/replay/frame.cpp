#include "model/base/text.h"
#include "model/games/coven_rush/full/replay/scene.h"
#include "model/games/coven_rush/full/rules/combat.h"
#include "model/games/coven_rush/full/rules/systems.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck::full {
namespace {

constexpr double popupSeconds = 30;
constexpr Tick routeShown = ticks(20);
constexpr Tick hurtShown = ticks(0.4);
/// Fighters within this of each other are shown as one fight on the whole map.
constexpr double fightRadius = 45;

void addSoundsystems(const Run& run, ForestFrame& frame)
{
    for (const Soundsystem& soundsystem : run.state.soundsystems) {
        SoundsystemMark mark{soundsystem.area, soundsystem.position, soundsystem.radius,
                             soundsystem.health, soundsystem.fullHealth};
        if (!soundsystem.stands()) {
            mark.fellAt = secondsOf(soundsystem.fellAt);
            const double faded = (frame.time - *mark.fellAt) / popupSeconds;
            if (soundsystem.penalty > 0 && faded < 1) {
                frame.popups.push_back(
                    {mark.position, signedNumber(-std::round(soundsystem.penalty)) + " s", faded});
            }
        }
        frame.soundsystems.push_back(mark);
    }
    for (const Siege& siege : siegesOf(run)) {
        const Soundsystem& soundsystem = run.state.soundsystems[siege.soundsystem];
        frame.sieges.push_back({soundsystem.area, soundsystem.position, siege.value, siege.count});
    }
}

CreatureState stateOf(Standing standing)
{
    constexpr std::array states{CreatureState::Wild, CreatureState::Dazed, CreatureState::Happy,
                                CreatureState::Leashed, CreatureState::Enraged};
    return states[static_cast<std::size_t>(standing)];
}

Activity activityOf(const Run& run, const Creature& one)
{
    if (one.target.kind == Target::None) {
        return one.travelling || one.retreating ? Activity::Marching : Activity::Resting;
    }
    if (!isBesieging(run, one)) {
        return Activity::Fighting;
    }
    return one.velocity == Point{} ? Activity::Striking : Activity::Marching;
}

float healthShare(const Creature& one)
{
    return static_cast<float>(one.health / one.fullHealth);
}

void addCreatures(const Run& run, ForestFrame& frame)
{
    frame.creatures.reserve(run.state.creatures.size());
    for (const Creature& one : run.state.creatures) {
        if (one.level == Legend || one.standing == Standing::Gone) {
            continue;
        }
        const CreatureMark mark{.id = idOf(one),
                                .position = shownPosition(run, one),
                                .species = one.species,
                                .level = one.level,
                                .state = stateOf(one.standing),
                                .activity = activityOf(run, one),
                                .healthShare = healthShare(one),
                                .body = bodyOf(run, one)};
        frame.creatures.push_back(mark);
        if (mark.activity == Activity::Marching && one.standing == Standing::Enraged) {
            frame.marches.push_back({mark.position, positionOf(run, one.target)});
        }
        const auto covers = [&](const FightMark& fight) {
            return isWithin(fight.position, mark.position, 2 * fightRadius);
        };
        if (mark.activity == Activity::Fighting && !run.grounds.isOpen() &&
            std::ranges::none_of(frame.fights, covers)) {
            frame.fights.push_back({positionOf(run, one.target), fightRadius});
        }
    }
}

void addLegends(const Run& run, ForestFrame& frame)
{
    for (std::size_t index = 0; index < run.state.legends.size(); ++index) {
        const LegendLife& legend = run.state.legends[index];
        const Lair& lair = run.grounds.lairs()[index];
        const Creature& body = run.creature(legend.body);
        BodyMark mark = bodyOf(run, body);
        using Act = LegendLife::Act;
        if (!legend.isAwake()) {
            mark.pose = Pose::Napping;
        } else if (legend.act == Act::WindingUp || legend.act == Act::Pawing) {
            mark.pose = Pose::WindingUp;
        } else if (legend.act == Act::Charging || legend.act == Act::Braking) {
            mark.pose = Pose::Charging;
        }
        frame.legends.push_back({.id = idOf(body),
                                 .position = body.position,
                                 .species = body.species,
                                 .mood = legend.mood,
                                 .range = legend.mood == Mood::Happy
                                              ? run.rules.game.volley.happyRange
                                              : run.rules.legends.shotRange,
                                 .healthShare = healthShare(body),
                                 .body = mark,
                                 .lair = lair.centre,
                                 .circle = lair.radius});
    }
    for (const Missile& missile : run.state.missiles) {
        if (run.creature(missile.blow.from).level == Legend) {
            frame.shots.push_back(
                {missile.from, missile.end(), missile.blow.side == Standing::Happy});
        }
    }
}

std::vector<Point> routeOf(const Scene& scene)
{
    const State& state = scene.run.state;
    const auto& footprints = scene.chronicle.footprints;
    const Tick oldest = std::max(0, state.now - routeShown) / Chronicle::ticksPerFootprint;
    const Tick newest = std::min<Tick>(state.now / Chronicle::ticksPerFootprint,
                                       static_cast<Tick>(footprints.size()) - 1);
    std::vector<Point> route{state.witch.position};
    for (Tick index = newest; index >= oldest && footprints[index]; --index) {
        route.push_back(*footprints[index]);
    }
    std::ranges::reverse(route);
    return route;
}

WitchMark witchMark(const Scene& scene)
{
    const Run& run = scene.run;
    const State& state = run.state;
    const Witch& witch = state.witch;
    const Tick sinceHit = state.now - 1 - witch.hitAt;
    const bool isSheltered = witch.circle != noLair && run.rules.game.lairs.slow;
    return {.position = witch.position,
            .route = routeOf(scene),
            .task = captionOf(scene.play.bot.doing),
            .armyValue = partyValue(run),
            .body = WitchBodyMark{
                .velocity = witch.velocity,
                .height = static_cast<float>(witch.height),
                .hits = witch.hits,
                .mostHits = witch.endlessHits ? 0 : run.rules.game.health.hits,
                .hurt = std::max(0.0F, 1 - static_cast<float>(sinceHit) / hurtShown),
                .staggered = isStaggered(state),
                .untouchable = isSheltered || sinceHit < ticks(run.rules.game.health.grace) ||
                               state.now <= witch.blinkedAt + ticks(run.kit.blinkGone)}};
}

std::vector<std::string> readingsOf(const Run& run)
{
    const State& state = run.state;
    std::vector<std::string> readings{fmt::format("{} standing", state.standing.size()),
                                      "enraged " + valueLabel(toMillionths(siegeValue(run))),
                                      "party " + valueLabel(toMillionths(partyValue(run)))};
    if (const int angry = legendsIn(state, Mood::Angry); angry > 0) {
        readings.push_back(counted(angry, "angry legend"));
    }
    if (!state.buffs.empty()) {
        readings.push_back(counted(std::ssize(state.buffs), "buff"));
    }
    return readings;
}

} // namespace

Point shownPosition(const Run& run, const Creature& one)
{
    const AreaLife& area = run.state.areas[one.area];
    if (one.detail == Detail::Distant && one.standing == Standing::Wild && one.level != Legend &&
        area.isLive) {
        Creature idler = one;
        passTime(run, idler, run.state.world - area.idledAt);
        return idler.position;
    }
    if (one.detail != Detail::Coarse || one.level == Legend) {
        return one.position;
    }
    const Point moved = one.velocity * secondsOf(run.state.world - 1 - run.state.sortedAt);
    const bool strolls = one.target.kind == Target::None && !one.travelling;
    return one.position + (strolls ? capped(moved, distance(one.position, one.goal)) : moved);
}

ForestFrame frameOf(const Scene& scene)
{
    const Run& run = scene.run;
    const State& state = run.state;
    ForestFrame frame{.terrain = scene.chronicle.terrain,
                      .time = secondsOf(state.now),
                      .wave = state.clock.wave(),
                      .ending = endingText(state.ending, state.clock.wave()),
                      .readings = readingsOf(run),
                      .closeUp = closeUpOf(run)};
    if (state.witch.present) {
        frame.witch = witchMark(scene);
    }
    addSoundsystems(run, frame);
    frame.areas =
        areaStates(run.grounds.forest(), state.order, run.rules.waves, frame.soundsystems);
    addCreatures(run, frame);
    addLegends(run, frame);
    return frame;
}

} // namespace soundcheck::full
