#include "model/base/text.h"
#include "model/games/coven_rush/states/inspection_parts.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/wording.h"
#include "model/games/coven_rush/world/fighting_value.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

#include <map>

namespace soundcheck::states {
namespace {

std::string bandText(const RunState& state, const Band& band)
{
    std::array<int, levelCount> counts{};
    for (const Handle member : band.members) {
        ++counts[state.creatures[member].level];
    }
    return levelsText(counts, band.value);
}

/// The events of the whole run that concern an area, her single invites aside.
std::vector<std::string> storyOfArea(const Scene& scene, int area)
{
    return storyOf(scene, [=](const ForestEvent& event) {
        const bool invite = event.kind == ForestEventKind::Befriended;
        return !invite && !event.isMinor && (event.area == area || event.fromArea == area);
    });
}

std::string wakingText(const Scene& scene, int area)
{
    const int now = scene.state.areas[area].soundsystem;
    if (now != noSoundsystem) {
        return scene.state.soundsystems[now].fellAt ? "ruined" : "partying";
    }
    const int later = scene.last.areas[area].soundsystem;
    return later == noSoundsystem
               ? "wild, and never wakes in this run"
               : fmt::format("wild until wave {}", scene.last.soundsystems[later].wave);
}

Inspection inspectArea(const Scene& scene, int index)
{
    constexpr std::array<std::string_view, 4> fightNames{"none", "going on", "won", "lost"};
    const RunState& state = scene.state;
    const AreaLife& area = state.areas[index];
    std::array<int, levelCount> wild{};
    double wildValue = 0;
    for (const Birth& birth : area.wild) {
        ++wild[birth.level];
        wildValue += enemyBody(scene.rules, scene.forest.area(index).species, birth.level).value();
    }
    const auto guard = std::ranges::find(state.guards, index, &Guard::area);

    Inspection result{capitalised(areaName(scene.forest, index))};
    result.facts = {
        {"State", wakingText(scene, index)},
        {"Wild", levelsText(wild, toMillionths(wildValue))},
        {"Happy", guard == state.guards.end() ? "none" : bandText(state, guard->band)},
        {"Its own enraged", std::to_string(area.enraged)},
        {"Legend", std::string(scene.scenery.lairs[index] ? moodName(area.mood) : "none")},
        {"Berries", index == scene.forest.home() ? "none" : (area.grazed ? "eaten" : "uneaten")},
    };
    if (const double whole = area.invitedValue + area.wokenValue; area.hasWoken() && whole > 0) {
        result.facts.push_back({"Invited before it woke",
                                fixedNumber(100 * area.invitedValue / whole, 0) + "% of its F"});
        result.facts.push_back(
            {"Local fight", std::string(fightNames[static_cast<std::size_t>(area.localFight)])});
    }
    result.story = storyOfArea(scene, index);
    return result;
}

void addSiegeFacts(const Scene& scene, int index, Inspection& result)
{
    const Soundsystem& soundsystem = scene.state.soundsystems[index];
    if (soundsystem.siegeCount == 0) {
        result.facts.push_back({"Besiegers", "none"});
        return;
    }
    std::array<int, levelCount> levels{};
    std::map<std::string, int> countByActivity;
    std::map<int, int> countByArea;
    for (const Handle handle : scene.state.enraged) {
        const Creature& creature = scene.state.creatures[handle];
        if (creature.target == index) {
            ++levels[creature.level];
            ++countByActivity[activityName(scene, creature)];
            ++countByArea[creature.birth.area];
        }
    }
    result.facts.push_back({"Besiegers", levelsText(levels, soundsystem.siegeValue)});
    for (const auto& [activity, count] : countByActivity) {
        result.facts.push_back({capitalised(activity), std::to_string(count)});
    }
    result.facts.push_back({"They came from", originsText(scene.forest, countByArea)});
}

Inspection inspectSoundsystem(const Scene& scene, int area, std::string_view what)
{
    const int index = scene.state.areas[area].soundsystem;
    if (index == noSoundsystem) {
        return inspectArea(scene, area);
    }
    const Soundsystem& soundsystem = scene.state.soundsystems[index];
    Inspection result{fmt::format("{} of {}", what, areaName(scene.forest, area))};
    result.facts.push_back({"Health", healthText(soundsystem.health, soundsystem.fullHealth)});
    const std::optional<Step> fall = scene.last.soundsystems[index].fellAt;
    result.facts.push_back({soundsystem.fellAt ? "Fell" : "Will fall",
                            fall ? "at " + clockTime(scene.seconds(*fall)) : "not in this run"});
    addSiegeFacts(scene, index, result);
    result.story = storyOfArea(scene, area);
    return result;
}

Inspection inspectWitch(const Scene& scene)
{
    const RunState& state = scene.state;
    const Task& task = state.witch.task;
    Inspection result{"The witch"};
    result.facts.push_back({"Task", taskText(scene.rules, scene.forest, state)});
    if (task.errand != Errand::Idle && task.errand != Errand::Hold) {
        result.facts.push_back(
            {"Done in", roundedNumber(scene.seconds(task.endsAt - state.now)) + " s"});
    }
    result.facts.insert(result.facts.end(),
                        {{"Invites", std::to_string(state.tally.invites)},
                         {"Army", bandText(state, state.army.band)},
                         {"Defence", valueLabel(toMillionths(defenceValue(scene.rules, state)))},
                         {"Enraged", valueLabel(toMillionths(enragedValue(state)))},
                         {"Angry legends", std::to_string(state.angryLegends.size())},
                         {"Relics held", std::to_string(state.witch.relicsHeld)},
                         {"Berries in hand", roundedNumber(state.army.berries)}});

    const Tally& total = scene.last.tally;
    result.story = storyOf(
        scene, [](const ForestEvent& event) { return event.kind == ForestEventKind::Player; });
    result.story.insert(result.story.begin(),
                        fmt::format("Over the run she invites {}, leashes {} and places {}.",
                                    counted(total.invites, "creature"), total.leashed,
                                    counted(total.relicsPlaced, "relic")));
    return result;
}

} // namespace

std::string activityName(const Scene& scene, const Creature& creature)
{
    constexpr std::array names{"marching", "striking", "stalled"};
    return scene.isFighting(creature) ? "fighting"
                                      : names[static_cast<std::size_t>(creature.doing)];
}

std::vector<std::string> storyOf(const Scene& scene,
                                 const std::function<bool(const ForestEvent&)>& told)
{
    std::vector<std::string> story;
    for (const ForestEvent& event : scene.journal.events) {
        if (told(event)) {
            story.push_back(storyLine(event.time, event.text));
        }
    }
    return story;
}

Inspection inspectionOf(const Scene& scene, const Subject& subject)
{
    if (subject.kind == Subject::Kind::Player) {
        return inspectWitch(scene);
    }
    if (subject.kind == Subject::Kind::Thing) {
        return inspectCreature(scene, subject.id);
    }
    if (subject.id < 0 || subject.id >= scene.forest.areaCount()) {
        return {"Not on this map"};
    }
    const int area = static_cast<int>(subject.id);
    if (subject.kind == Subject::Kind::Area) {
        return inspectArea(scene, area);
    }
    return inspectSoundsystem(scene, area,
                              subject.kind == Subject::Kind::Group ? "Siege" : "Soundsystem");
}

} // namespace soundcheck::states
