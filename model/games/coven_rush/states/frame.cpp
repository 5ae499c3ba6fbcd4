#include "model/base/text.h"
#include "model/games/coven_rush/states/letters.h"
#include "model/games/coven_rush/states/lots.h"
#include "model/games/coven_rush/states/scene.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/wording.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck::states {
namespace {

constexpr double shotSeconds = 2;
constexpr double popupSeconds = 30;
constexpr std::ptrdiff_t flightsShown = 4;

/// The entries of a journal's list that are showing: dated by now, and less than `seconds` old.
template <typename Entry>
std::span<const Entry> recent(const Scene& scene, const std::vector<Entry>& entries, double seconds)
{
    const Step now = scene.state.now;
    const Step since = now - stepsIn(seconds, scene.rules.states.step);
    return {std::ranges::upper_bound(entries, since, {}, &Entry::at),
            std::ranges::upper_bound(entries, now, {}, &Entry::at)};
}

void addSoundsystems(const Scene& scene, ForestFrame& frame)
{
    for (const Soundsystem& soundsystem : scene.state.soundsystems) {
        SoundsystemMark mark{soundsystem.area, soundsystem.position, soundsystem.radius,
                             fromMillionths(soundsystem.health),
                             fromMillionths(soundsystem.fullHealth)};
        if (soundsystem.fellAt) {
            mark.fellAt = scene.seconds(*soundsystem.fellAt);
        }
        frame.soundsystems.push_back(mark);
        if (soundsystem.siegeCount > 0) {
            frame.sieges.push_back({soundsystem.area, soundsystem.position,
                                    fromMillionths(soundsystem.siegeValue),
                                    soundsystem.siegeCount});
        }
    }
}

void addWild(const Scene& scene, ForestFrame& frame)
{
    for (const AreaLife& area : scene.state.areas) {
        for (const Birth& birth : area.wild) {
            frame.creatures.push_back(
                {.id = birth.id(),
                 .position = scene.scenery.birthplaces[birth.area].of(birth).position,
                 .species = scene.forest.area(birth.area).species,
                 .level = birth.level});
        }
    }
}

CreatureMark markOf(const Creature& creature, Point position, CreatureState state,
                    Activity activity)
{
    return {.id = creature.id,
            .position = position,
            .species = creature.species,
            .level = creature.level,
            .state = state,
            .activity = activity,
            .healthShare = static_cast<float>(creature.healthShare())};
}

void addBands(const Scene& scene, ForestFrame& frame)
{
    const RunState& state = scene.state;
    const auto addBand = [&](const Band& band, Point place, CreatureState lot, Activity calm,
                             int huddle) {
        const bool fighting = std::ranges::count(state.fights, place) > 0;
        for (const Handle member : band.members) {
            frame.creatures.push_back(
                markOf(state.creatures[member], place, lot, fighting ? Activity::Fighting : calm));
            frame.creatures.back().huddle = huddle++;
        }
    };

    int besideArmy = 0;
    for (const Guard& guard : state.guards) {
        const Point place = gatheringPlace(scene.forest, state, guard.area);
        addBand(guard.band, place, CreatureState::Happy, Activity::Resting, 0);
        besideArmy += place == state.army.position ? std::ssize(guard.band.members) : 0;
    }
    const bool walking = state.army.position != armyGoal(scene.rules, state);
    addBand(state.army.band, state.army.position, CreatureState::Leashed,
            walking ? Activity::Marching : Activity::Resting, besideArmy);
}

Activity activityOf(const Scene& scene, const Creature& creature)
{
    if (scene.isFighting(creature)) {
        return Activity::Fighting;
    }
    if (creature.doing == Doing::Marching) {
        return Activity::Marching;
    }
    return creature.doing == Doing::Striking ? Activity::Striking : Activity::Stalled;
}

void addEnraged(const Scene& scene, ForestFrame& frame)
{
    const RunState& state = scene.state;
    for (const Handle handle : state.enraged) {
        const Creature& creature = state.creatures[handle];
        const Point position = creature.position(state.now);
        frame.creatures.push_back(
            markOf(creature, position, CreatureState::Enraged, activityOf(scene, creature)));
        if (creature.walked(state.now) < creature.walk.steps) {
            frame.marches.push_back({position, creature.walk.after(creature.walk.steps)});
        }
    }
    for (const Dazed& dazed : state.dazed) {
        const Creature& creature = state.creatures[dazed.creature];
        frame.creatures.push_back(
            markOf(creature, creature.walk.from, CreatureState::Dazed, Activity::Resting));
    }
}

void addLegends(const Scene& scene, ForestFrame& frame)
{
    const RunState& state = scene.state;
    for (int area = 0; area < scene.forest.areaCount(); ++area) {
        if (const std::optional<Point> lair = scene.scenery.lairs[area]) {
            LegendMark mark{legendId(area), *lair, scene.forest.area(area).species,
                            state.areas[area].mood, scene.rules.legends.shotRange};
            const auto happy = std::ranges::find(state.happyLegends, area, &HappyLegend::area);
            if (happy != state.happyLegends.end()) {
                mark.healthShare = static_cast<float>(fromMillionths(happy->health) /
                                                      fromMillionths(happy->fullHealth));
            }
            frame.legends.push_back(mark);
        }
    }
}

void addPassingMarks(const Scene& scene, ForestFrame& frame)
{
    for (const Point place : scene.state.fights) {
        frame.fights.push_back({place, scene.rules.states.guardRadius});
    }
    for (const Journal::Shot& shot : recent(scene, scene.journal.shots, shotSeconds)) {
        frame.shots.push_back(shot.mark);
    }
    for (const Journal::Penalty& penalty : recent(scene, scene.journal.penalties, popupSeconds)) {
        frame.popups.push_back({penalty.place, fmt::format("−{} s", std::round(penalty.seconds)),
                                scene.seconds(scene.state.now - penalty.at) / popupSeconds});
    }
}

std::optional<Point> goalOf(const Scene& scene)
{
    const Task& task = scene.state.witch.task;
    switch (task.errand) {
    case Errand::Fly:
        return scene.forest.area(task.place).site;
    case Errand::ToSiege:
        return scene.state.soundsystems[task.place].position;
    case Errand::Relic:
        return scene.scenery.lairs[task.place];
    case Errand::Invite:
        return scene.scenery.birthplaces[task.place].of(task.crowd.front()).position;
    default:
        return std::nullopt;
    }
}

/// The rules move her only as a flight ends. The map shows her on the way.
Point shownPosition(const Scene& scene)
{
    const Witch& witch = scene.state.witch;
    if (witch.task.errand != Errand::Fly && witch.task.errand != Errand::ToSiege) {
        return witch.position;
    }
    const Point goal = *goalOf(scene);
    const double speed = buffedTravel(scene.rules.travel, scene.rules.letters).treetopSpeed;
    const double flown = speed * scene.seconds(scene.state.now - witch.task.startedAt);
    const double away = distance(witch.position, goal);
    return flown >= away ? goal : witch.position + (goal - witch.position) * (flown / away);
}

WitchMark witchMark(const Scene& scene)
{
    const RunState& state = scene.state;
    WitchMark mark{.position = shownPosition(scene),
                   .goal = goalOf(scene),
                   .task = taskText(scene.rules, scene.forest, state),
                   .armyValue = fromMillionths(state.army.band.value)};

    const std::vector<Journal::Departure>& all = scene.journal.departures;
    const auto end = std::ranges::upper_bound(all, state.now, {}, &Journal::Departure::at);
    for (auto flight = end - std::min(flightsShown, end - all.begin()); flight != end; ++flight) {
        mark.route.push_back(flight->place);
    }
    mark.route.push_back(mark.position);

    if (!state.army.band.members.empty()) {
        mark.army = state.army.position;
        if (const Point goal = armyGoal(scene.rules, state); goal != state.army.position) {
            mark.armyGoal = goal;
        }
    }
    return mark;
}

std::vector<std::string> readingsOf(const Scene& scene)
{
    const RunState& state = scene.state;
    std::vector<std::string> readings{
        fmt::format("{} standing", state.standing.size()),
        "enraged " + valueLabel(toMillionths(enragedValue(state))),
        "defence " + valueLabel(toMillionths(defenceValue(scene.rules, state)))};
    if (state.lastStand) {
        readings.insert(readings.begin() + 1, "last stand");
    }
    if (!state.army.band.members.empty()) {
        readings.push_back("army " + valueLabel(state.army.band.value));
    }
    if (!state.angryLegends.empty()) {
        readings.push_back(counted(std::ssize(state.angryLegends), "angry legend"));
    }
    return readings;
}

} // namespace

Scenery::Scenery(const Engine& engine)
{
    const Rules& rules = engine.rulesAt(0);
    const Forest& forest = engine.forest();
    terrain = makeTerrain(forest, rules.map);
    lairs.resize(forest.areaCount());
    for (int area = 0; area < forest.areaCount(); ++area) {
        birthplaces.emplace_back(rules, forest, engine.seed(), area);
        if (hasLegend(rules, forest, area)) {
            lairs[area] = lairOf(rules, forest, engine.seed(), area);
        }
    }
}

ForestFrame frameOf(const Scene& scene)
{
    const RunState& state = scene.state;
    ForestFrame frame{.terrain = scene.scenery.terrain,
                      .time = scene.seconds(state.now),
                      .wave = state.clock.wave(),
                      .ending = endingText(state.ending, state.clock.wave()),
                      .readings = readingsOf(scene),
                      .witch = witchMark(scene)};
    addSoundsystems(scene, frame);
    frame.areas = areaStates(scene.forest, state.order, scene.rules.waves, frame.soundsystems);
    frame.creatures.reserve(state.tally.born);
    addWild(scene, frame);
    addBands(scene, frame);
    addEnraged(scene, frame);
    addLegends(scene, frame);
    addPassingMarks(scene, frame);
    return frame;
}

} // namespace soundcheck::states
