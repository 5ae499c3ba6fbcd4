#include "model/games/coven_rush/siege/inspection.h"

#include "model/base/text.h"
#include "model/games/coven_rush/siege/muster.h"
#include "model/games/coven_rush/siege/narration.h"
#include "model/games/coven_rush/siege/picture.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

#include <map>

namespace soundcheck::siege {
namespace {

using Facts = std::vector<Inspection::Fact>;

const Soundsystem* soundsystemIn(const State& state, int area)
{
    const auto found = std::ranges::find(state.soundsystems, area, &Soundsystem::area);
    return found == state.soundsystems.end() ? nullptr : &*found;
}

std::string timeOf(const Hindsight& run, Step step)
{
    return clockTime(run.context.secondsAt(step));
}

std::string packsText(const std::ranges::range auto& packs)
{
    std::array<int, levelCount> counts{};
    Millionths value = 0;
    for (const Pack& pack : packs) {
        counts[pack.level] += pack.count;
        value += pack.value * pack.count;
    }
    return levelsText(counts, value);
}

std::vector<std::string> storyOf(const Hindsight& run, int area)
{
    std::vector<std::string> story;
    for (const ForestEvent& event : run.events) {
        if (event.area == area || event.fromArea == area) {
            story.push_back(storyLine(event.time, event.text));
        }
    }
    return story;
}

std::string originsOf(const Hindsight& run, const Soundsystem& soundsystem)
{
    std::map<int, int> countByArea;
    for (const Pack& pack : run.now.packsAt(soundsystem)) {
        countByArea[pack.origin] += pack.count;
    }
    return originsText(run.context.forest, countByArea);
}

void addSiegeFacts(const Hindsight& run, const Soundsystem& soundsystem, Facts& facts)
{
    facts.push_back({"Besiegers", packsText(run.now.packsAt(soundsystem))});
    if (soundsystem.besiegers.empty()) {
        return;
    }
    std::map<Activity, int> doing;
    double damage = 0;
    for (const Pack& pack : run.now.packsAt(soundsystem)) {
        const Activity activity = activityOf(pack, run.now.now);
        doing[activity] += pack.count;
        damage += activity == Activity::Striking ? pack.dps * pack.count : 0;
    }
    facts.push_back({"Striking", fmt::format("{}, for {} damage a second",
                                             doing[Activity::Striking], roundedNumber(damage))});
    for (const auto& [activity, label] : {std::pair(Activity::Marching, "Still marching"),
                                          {Activity::Stalled, "Stalled out of reach"},
                                          {Activity::Fighting, "Fighting a legend"}}) {
        if (doing[activity] > 0) {
            facts.push_back({label, std::to_string(doing[activity])});
        }
    }
    facts.push_back({"They came from", originsOf(run, soundsystem)});
}

void addFate(const Hindsight& run, const Soundsystem& soundsystem, Facts& facts)
{
    const Step falls = soundsystemIn(run.end, soundsystem.area)->fallsAt;
    if (falls <= run.now.now) {
        facts.push_back({"Fell", fmt::format("at {}, after {}", timeOf(run, falls),
                                             timeOf(run, falls - soundsystem.wokeAt))});
        return;
    }
    facts.push_back({"Will fall", falls <= run.end.now
                                      ? fmt::format("at {}, in {}", timeOf(run, falls),
                                                    timeOf(run, falls - run.now.now))
                                      : "not in this run"});
    if (soundsystem.fallsAt != falls && soundsystem.fallsAt != never) {
        facts.push_back({"If nothing changed", "at " + timeOf(run, soundsystem.fallsAt)});
    }
}

std::vector<Pack> sleepersIn(const Hindsight& run, int area)
{
    std::vector<Pack> packs;
    muster(run.context, run.now, area, 0, packs);
    return packs;
}

Facts wildFacts(const Hindsight& run, int area)
{
    const Soundsystem* later = soundsystemIn(run.end, area);
    return {{"If it woke now", packsText(sleepersIn(run, area))},
            {"Wakes", later != nullptr ? fmt::format("at {}, in wave {}",
                                                     timeOf(run, later->wokeAt), later->wave)
                                       : "not in this run"},
            {"From home", roundedNumber(length(run.context.forest.area(area).spot)) + " m"}};
}

std::string titleOf(Subject::Kind kind, const std::string& place)
{
    if (kind == Subject::Kind::Area) {
        return capitalised(place);
    }
    return (kind == Subject::Kind::Group ? "The siege of " : "The soundsystem of ") + place;
}

Inspection inspectPlace(const Hindsight& run, const Subject& subject)
{
    const int area = static_cast<int>(subject.id);
    const std::string name = areaName(run.context.forest, area);
    const Soundsystem* soundsystem = soundsystemIn(run.now, area);
    if (soundsystem == nullptr) {
        return {capitalised(name), wildFacts(run, area), storyOf(run, area)};
    }
    Facts facts{{"Health", healthText(run.now.healthOf(*soundsystem), soundsystem->fullHealth)}};
    if (soundsystem->garrison > 0) {
        facts.push_back({"Guards", valueLabel(soundsystem->garrison)});
    }
    addFate(run, *soundsystem, facts);
    addSiegeFacts(run, *soundsystem, facts);
    return {titleOf(subject.kind, name), facts, storyOf(run, area)};
}

std::string taskOf(const Hindsight& run, const Pack& pack, int target)
{
    const std::string place = areaName(run.context.forest, target);
    switch (activityOf(pack, run.now.now)) {
    case Activity::Marching:
        return fmt::format(
            "marching on {}, {} m to go", place,
            roundedNumber(pack.walk.metres - pack.walk.covered(pack.walkedBy(run.now.now))));
    case Activity::Stalled:
        return "stalled just out of reach of " + place;
    case Activity::Fighting:
        return "fighting a happy legend";
    default:
        return "striking " + place;
    }
}

Facts packFacts(const Hindsight& run, const Pack& pack, std::string task)
{
    return {{"Is", std::move(task)},
            {"Health", healthText(pack.health, pack.fullHealth)},
            {"Damage", roundedNumber(pack.dps) + " a second"},
            {"Fighting value", valueLabel(pack.value)},
            {"Speed", roundedNumber(pack.walk.stride / run.context.rules.siege.step) + " m/s"},
            {"Reach", roundedNumber(pack.reach) + " m"}};
}

const Pack* packHolding(const std::ranges::range auto& packs, std::int64_t id)
{
    const auto found = std::ranges::find_if(
        packs, [id](const Pack& pack) { return id >= pack.id && id < pack.id + pack.count; });
    return found == packs.end() ? nullptr : &*found;
}

Facts creatureFacts(const Hindsight& run, std::int64_t id, int origin)
{
    if (soundsystemIn(run.now, origin) == nullptr) {
        const std::vector<Pack> sleepers = sleepersIn(run, origin);
        const Pack* pack = packHolding(sleepers, id);
        return pack != nullptr ? packFacts(run, *pack, "wild until its area wakes")
                               : Facts{{"Is", "not here yet"}};
    }
    for (const Soundsystem& soundsystem : run.now.soundsystems) {
        if (const Pack* pack = packHolding(run.now.packsAt(soundsystem), id)) {
            return packFacts(run, *pack, taskOf(run, *pack, soundsystem.area));
        }
    }
    for (const Guard& guard : run.now.guards) {
        if (id == creatureId(run.context.forest.area(guard.area), Troop::HappyLegend)) {
            return {{"Is", guard.fighting ? "happy, and fighting" : "happy, and on guard"},
                    {"Health", healthText(guard.health, guard.fullHealth)}};
        }
    }
    return {{"Is", "gone from the run"}};
}

Inspection inspectCreature(const Hindsight& run, std::int64_t id)
{
    const Forest& forest = run.context.forest;
    const auto [origin, level] = birthOf(forest, id);
    if (origin == noArea) {
        return {"Not on this map"};
    }
    Facts facts = creatureFacts(run, id, origin);
    facts.push_back({"From", areaName(forest, origin)});
    const std::string_view species = allSpecies[forest.area(origin).species].name;
    return {fmt::format("{} {}", capitalised(levelNames[level]), species), facts,
            storyOf(run, origin)};
}

} // namespace

Inspection inspectSubject(const Hindsight& run, const Subject& subject)
{
    if (subject.kind == Subject::Kind::Thing) {
        return inspectCreature(run, subject.id);
    }
    if (subject.kind == Subject::Kind::Player || subject.id < 0 ||
        subject.id >= run.context.forest.areaCount()) {
        return {"Not on this map"};
    }
    return inspectPlace(run, subject);
}

} // namespace soundcheck::siege
