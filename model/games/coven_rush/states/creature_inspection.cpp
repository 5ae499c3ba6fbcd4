#include "model/base/text.h"
#include "model/games/coven_rush/states/inspection_parts.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/wording.h"
#include "model/games/coven_rush/world/fighting_value.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck::states {
namespace {

std::string turnText(const Scene& scene, const Journal::Note& note)
{
    switch (note.turn) {
    case Turn::Enraged:
        return "Its area wakes, and it turns enraged";
    case Turn::Marched:
        return "It sets out for " +
               areaName(scene.forest, scene.last.soundsystems[note.target].area);
    case Turn::Invited:
        return "She invites it, and it turns happy";
    case Turn::Leashed:
        return "She leashes it, and it joins her army";
    case Turn::Evolved:
        return fmt::format("Berries make it {}", note.level == Adult ? "an adult" : "young");
    case Turn::Dazed:
        return "It is beaten, and lies dazed";
    case Turn::Gone:
        break;
    }
    return "It is gone";
}

std::vector<std::string> storyOfCreature(const Scene& scene, const Birth& birth)
{
    const std::string place = areaName(scene.forest, birth.area);
    std::vector<std::string> story{
        birth.wave == 0 ? fmt::format("It lives in {} from the start.", place)
                        : fmt::format("It grows in {} at wave {}.", place, birth.wave)};
    for (const Journal::Note& note : scene.journal.notes) {
        if (note.creature == birth.id()) {
            story.push_back(storyLine(scene.seconds(note.at), turnText(scene, note)));
        }
    }
    return story;
}

Inspection inspectWild(const Scene& scene, const Birth& birth)
{
    const int species = scene.forest.area(birth.area).species;
    const Body body = enemyBody(scene.rules, species, birth.level);
    return {capitalised(creatureName(species, birth.level)),
            {{"State", "wild"},
             {"Health", roundedNumber(body.hp)},
             {"Damage", roundedNumber(body.dps) + " a second"},
             {"F", roundedNumber(body.value())}},
            storyOfCreature(scene, birth)};
}

Inspection inspectActive(const Scene& scene, const Creature& creature)
{
    constexpr std::array lotNames{"happy", "leashed", "enraged", "dazed", "gone"};
    Inspection result{capitalised(creatureName(creature.species, creature.level)),
                      {{"State", lotNames[static_cast<std::size_t>(creature.lot)]},
                       {"Health", healthText(creature.health, creature.fullHealth)},
                       {"Damage", roundedNumber(creature.dps) + " a second"},
                       {"F", roundedNumber(fromMillionths(creature.value))}},
                      storyOfCreature(scene, creature.birth)};
    if (creature.lot == Lot::Enraged) {
        const int target = scene.state.soundsystems[creature.target].area;
        result.facts.push_back({"Target", areaName(scene.forest, target)});
        result.facts.push_back({"Doing", activityName(scene, creature)});
        if (const double toGo = Course(creature, scene.state.now).metres; toGo > 0) {
            result.facts.push_back({"Still to walk", roundedNumber(toGo) + " m"});
        }
    }
    return result;
}

Inspection inspectLegend(const Scene& scene, int area)
{
    const LegendRules& rules = scene.rules.legends;
    const AreaLife& life = scene.state.areas[area];
    Inspection result{capitalised(creatureName(scene.forest.area(area).species, Legend))};
    result.facts = {
        {"Mood", std::string(moodName(life.mood))},
        {"Lair", areaName(scene.forest, area)},
        {"Kin left", std::to_string(life.kin)},
        {"Shot",
         fmt::format("{} damage to each of {} within {} m, every {} s", rules.shotDamage,
                     counted(rules.shotTargets, "creature"), rules.shotRange, rules.shotInterval)},
    };
    const std::vector<HappyLegend>& happy = scene.state.happyLegends;
    if (const auto legend = std::ranges::find(happy, area, &HappyLegend::area);
        legend != happy.end()) {
        result.facts.push_back({"Health", healthText(legend->health, legend->fullHealth)});
        result.facts.push_back({"F", roundedNumber(legendValue(scene.rules, *legend))});
    }
    result.story = storyOf(scene, [=](const ForestEvent& event) {
        return event.kind == ForestEventKind::Legend && event.area == area;
    });
    if (result.story.empty()) {
        result.story.push_back(fmt::format("It is {} for the whole run.", moodName(life.mood)));
    }
    return result;
}

} // namespace

Inspection inspectCreature(const Scene& scene, std::int64_t id)
{
    const RunState& state = scene.state;
    const int area = Birth::areaOf(id);
    if (id < 0 || area >= scene.forest.areaCount()) {
        return {"Not on this map"};
    }
    if (id == legendId(area) && scene.scenery.lairs[area]) {
        return inspectLegend(scene, area);
    }
    const std::vector<Birth>& wild = state.areas[area].wild;
    if (const auto birth = std::ranges::find(wild, id, &Birth::id); birth != wild.end()) {
        return inspectWild(scene, *birth);
    }
    const auto creature = std::ranges::find(state.creatures, id, &Creature::id);
    if (creature == state.creatures.end()) {
        return {"Not in this run at this moment"};
    }
    return inspectActive(scene, *creature);
}

} // namespace soundcheck::states
