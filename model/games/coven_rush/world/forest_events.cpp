#include "model/games/coven_rush/world/forest_events.h"

#include "model/base/text.h"
#include "model/games/coven_rush/world/lairs.h"
#include "model/games/coven_rush/world/wave_order.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using EventOf = ForestEventKind;

/// In widths of an area.
constexpr double nearHome = 2;

const std::vector<std::string>& areaNames()
{
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        all.reserve(allSpecies.size());
        for (const Species& species : allSpecies) {
            all.push_back(fmt::format("{} area", species.name));
        }
        return all;
    }();
    return names;
}

EventField speciesField(std::string id)
{
    EventField field{std::move(id), true};
    for (const Species& species : allSpecies) {
        field.values.emplace_back(species.name);
    }
    return field;
}

std::vector<EventField> fieldsOf(EventOf kind)
{
    EventField place{"place", true, areaNames()};
    place.values.insert(place.values.begin(), "home");
    const EventField species = speciesField("species");
    const EventField level{"level", true, {levelNames.begin(), levelNames.end()}};
    switch (kind) {
    case EventOf::Wave:
    case EventOf::Fall:
        return {species, place, {"count"}, {"value"}, {"area"}};
    case EventOf::March:
    case EventOf::Merge:
    case EventOf::Player:
    case EventOf::Legend:
        return {place, {"count"}, {"value"}, {"area"}, {"fromArea"}};
    case EventOf::PartyLoss:
        return {species, level, speciesField("by"), place, {"area"}};
    case EventOf::Befriended:
    case EventOf::Encounter:
    case EventOf::Hit:
    case EventOf::Knockout:
        return {species, level, place, {"area"}};
    case EventOf::Siege:
        return {species, place, {"area"}};
    case EventOf::Start:
        return {speciesField("firstSpecies"),
                speciesField("secondSpecies"),
                {"firstDistance"},
                {"secondDistance"},
                {"firstReach", true, {"melee", "ranged"}},
                {"fastNearHome"},
                {"legendsNearHome"},
                {"nearestLegend"},
                {"homeNeighbours"}};
    case EventOf::WaveEnd:
        return {{"seconds"}, {"quiet"}, {"healthLost"}};
    default:
        return {};
    }
}

std::string chancesFor(EventOf kind, bool hasSieges)
{
    switch (kind) {
    case EventOf::Hit:
    case EventOf::Knockout:
        return "encounter";
    case EventOf::PartyLoss:
        return "befriended";
    case EventOf::Fall:
        return hasSieges ? "siege" : "wave";
    default:
        return {};
    }
}

void logFirstAreas(EventLog& log, const RunOrigin& origin)
{
    const WaveOrder order(origin.forest, origin.rules.waves, origin.seed);
    const std::span<const int> upcoming = order.upcoming();
    for (std::size_t place = 0; place < std::min<std::size_t>(upcoming.size(), 2); ++place) {
        const Area& area = origin.forest.area(upcoming[place]);
        const Species& species = allSpecies[area.species];
        log.set(place == 0 ? "firstSpecies" : "secondSpecies", species.name);
        log.set(place == 0 ? "firstDistance" : "secondDistance", std::round(length(area.spot)));
        if (place == 0) {
            log.set("firstReach", species.reach == Reach::Melee ? "melee" : "ranged");
        }
    }
}

void logStart(EventLog& log, const RunOrigin& origin)
{
    const Forest& forest = origin.forest;
    double fast = 0;
    double legends = 0;
    double nearestLegend = HUGE_VAL;
    for (int index = 0; index < forest.areaCount(); ++index) {
        const double metres = length(forest.area(index).site);
        const bool isNear = metres <= nearHome * forest.areaWidth();
        if (index == forest.home()) {
            continue;
        }
        fast += isNear && allSpecies[forest.area(index).species].fast ? 1 : 0;
        if (hasLegend(origin.rules, forest, index)) {
            legends += isNear ? 1 : 0;
            nearestLegend = std::min(nearestLegend, metres);
        }
    }
    logFirstAreas(log, origin);
    log.set("fastNearHome", fast);
    log.set("legendsNearHome", legends);
    if (std::isfinite(nearestLegend)) {
        log.set("nearestLegend", std::round(nearestLegend));
    }
    log.set("homeNeighbours", static_cast<double>(forest.neighbours(forest.home()).size()));
}

void logFields(EventLog& log, const ForestEvent& event, const Forest* forest)
{
    const auto setUnless = [&log](double absent, const char* name, double value) {
        if (value != absent) {
            log.set(name, value);
        }
    };
    const bool isInForest = forest != nullptr && event.area != noArea;
    const int resident = isInForest ? forest->area(event.area).species : noSpecies;
    if (const int species = event.kind == EventOf::Wave ? resident : event.species;
        species != noSpecies) {
        log.set("species", allSpecies[species].name);
    }
    if (event.level) {
        log.set("level", levelNames[*event.level]);
    } else {
        setUnless(0, "count", event.count);
        setUnless(0, "value", event.value);
    }
    if (event.beatenBy != noSpecies) {
        log.set("by", allSpecies[event.beatenBy].name);
    }
    if (isInForest) {
        log.set("place",
                event.area == forest->home() ? "home" : std::string_view(areaNames()[resident]));
    }
    setUnless(noArea, "area", event.area);
    setUnless(noArea, "fromArea", event.fromArea);
}

/// Its `value` is its length, and its toll is that of the one wave.
ForestEvent endOfWave(const ForestEvent& began, const ForestEvent& next)
{
    return {.time = next.time,
            .kind = EventOf::WaveEnd,
            .wave = began.wave,
            .value = next.time - began.time,
            .isMinor = true,
            .toll = {next.toll.damage - began.toll.damage,
                     std::clamp(next.toll.quietSeconds - began.toll.quietSeconds, 0.0,
                                std::max(0.0, next.time - began.time))}};
}

std::string bookkeepingText(const ForestEvent& event)
{
    if (event.kind == EventOf::WaveEnd) {
        return fmt::format("{} ends after {}, of which {} was quiet. Soundsystems lost {} health",
                           event.wave == 0 ? "The lead-in" : fmt::format("Wave {}", event.wave),
                           clockTime(event.value), clockTime(event.toll.quietSeconds),
                           roundedNumber(event.toll.damage));
    }
    return event.kind == EventOf::Start ? "The run starts"
                                        : "The run turns: never again do as many stand";
}

std::vector<ForestEvent> withUntoldBookkeeping(std::vector<ForestEvent> events)
{
    const auto count = [&](EventOf kind) {
        return std::ranges::count(events, kind, &ForestEvent::kind);
    };
    const auto raised = 1 + std::ranges::count_if(events, [](const ForestEvent& event) {
                            return event.kind == EventOf::Wave && event.area != noArea;
                        });
    const bool turns = count(EventOf::Fall) == raised && count(EventOf::NoReturn) == 0;
    const auto height = turns ? fallFromTheHeight(events) : std::nullopt;

    std::vector<ForestEvent> all{{.kind = EventOf::Start, .isMinor = true}};
    all.reserve(events.size() + 2 * raised);
    ForestEvent began;
    const auto hasToll = [](const ForestEvent& event) {
        return event.kind == EventOf::Wave || event.kind == EventOf::End;
    };
    for (auto next = events.begin(); next != events.end(); ++next) {
        ForestEvent& event = *next;
        if (event.kind == EventOf::End || event.wave > began.wave) {
            const ForestEvent& boundary = *std::find_if(next, events.end() - 1, hasToll);
            all.push_back(endOfWave(began, boundary));
            began = {.time = boundary.time, .wave = boundary.wave, .toll = boundary.toll};
        }

        const bool isTurn = height && event == height->first;
        all.push_back(std::move(event));
        if (isTurn) {
            all.push_back({.time = height->first.time,
                           .kind = EventOf::Turning,
                           .wave = height->first.wave,
                           .isMinor = true});
        }
    }
    return all;
}

} // namespace

const std::vector<EventKind>& forestEventKinds()
{
    // In the order of ForestEventKind.
    static const std::vector<EventKind> kinds{{"wave", "Wave", EventRole::Round},
                                              {"fall", "Fall", EventRole::Loss},
                                              {"march", "March", EventRole::Plain},
                                              {"merge", "Merge", EventRole::Threat},
                                              {"player", "Player", EventRole::Gain},
                                              {"legend", "Legend", EventRole::Threat},
                                              {"befriended", "Befriended", EventRole::Gain},
                                              {"partyLoss", "Animal lost", EventRole::Threat},
                                              {"encounter", "Encounter", EventRole::Plain},
                                              {"hit", "Hit", EventRole::Threat},
                                              {"knockout", "Knockout", EventRole::Threat},
                                              {"siege", "Siege", EventRole::Plain},
                                              {"noReturn", "No return", EventRole::Turning},
                                              {"branch", "Branch", EventRole::Branch},
                                              {"end", "End", EventRole::End},
                                              {std::string(startKind), "Start", EventRole::Plain},
                                              {"waveEnd", "Wave's end", EventRole::Plain},
                                              {"turn", "Turn", EventRole::Turning}};
    return kinds;
}

const EventKind& kindOf(ForestEventKind kind)
{
    return forestEventKinds().at(static_cast<std::size_t>(kind));
}

std::vector<EventType> forestEventTypes(std::initializer_list<ForestEventKind> own)
{
    std::vector<EventOf> kinds{EventOf::Wave,   EventOf::Fall,    EventOf::March,  EventOf::Merge,
                               EventOf::Player, EventOf::Legend,  EventOf::Branch, EventOf::End,
                               EventOf::Start,  EventOf::WaveEnd, EventOf::Turning};
    kinds.insert(kinds.end(), own);
    std::ranges::sort(kinds);
    std::vector<EventType> types;
    types.reserve(kinds.size());
    for (const EventOf kind : kinds) {
        types.push_back({kindOf(kind), fieldsOf(kind),
                         chancesFor(kind, std::ranges::count(own, EventOf::Siege) > 0)});
    }
    return types;
}

std::vector<WaveMeasure> forestPacing(std::string_view partySeries, bool hasKnockouts)
{
    using Part = WaveMeasure::Part;
    std::vector<WaveMeasure> rows{
        {"threat", "Threat against party", "%",
         fmt::format(
             R"(if(mean("siegeF") > 0, 100 * mean("siegeF") / (mean("siegeF") + mean("{}")), 0))",
             partySeries),
         Part::Strain},
        {"quiet", "Quiet time", "%", R"(100 * sum("quiet", "waveEnd") / sum("seconds", "waveEnd"))",
         Part::Quiet},
        {"falls", "Falls", "", R"(count("fall"))", Part::Setback},
        {"healthLost", "Health lost", "", R"(sum("healthLost", "waveEnd"))", Part::Strain}};
    if (hasKnockouts) {
        rows.insert(rows.begin() + 2,
                    {"knockouts", "Knockouts", "", R"(count("knockout"))", Part::Setback});
    }
    return rows;
}

std::optional<std::pair<ForestEvent, int>> fallFromTheHeight(std::span<const ForestEvent> events)
{
    const ForestEvent* fall = nullptr;
    int standing = 1; // Home's.
    int most = standing;
    int height = most;
    for (const ForestEvent& event : events) {
        if (event.kind == EventOf::Wave && event.area != noArea) {
            most = std::max(most, ++standing);
        } else if (event.kind == EventOf::Fall && standing-- == most) {
            fall = &event;
            height = most;
        }
    }
    return fall != nullptr ? std::optional(std::pair(*fall, height)) : std::nullopt;
}

std::vector<ForestEvent> withBookkeeping(std::vector<ForestEvent> events,
                                         const std::optional<RunOrigin>& origin)
{
    if (!origin) {
        return events;
    }
    events = withUntoldBookkeeping(std::move(events));
    for (ForestEvent& event : events) {
        if (event.kind >= EventOf::Start) {
            event.text = bookkeepingText(event);
        }
    }
    return events;
}

EventLog logOf(std::span<const ForestEvent> events, const std::optional<RunOrigin>& origin)
{
    EventLog log;
    for (const ForestEvent& event : events) {
        log.add(event.time, event.wave, kindOf(event.kind).id);
        if (event.kind == EventOf::Start) {
            logStart(log, *origin);
        } else if (event.kind == EventOf::WaveEnd) {
            log.set("seconds", event.value);
            log.set("quiet", event.toll.quietSeconds);
            log.set("healthLost", event.toll.damage);
        } else {
            logFields(log, event, origin ? &origin->forest : nullptr);
        }
    }
    return log;
}

std::shared_ptr<const EventLog> runLog(std::vector<ForestEvent> events,
                                       const std::optional<RunOrigin>& origin)
{
    // A copy takes no more memory than it needs.
    const EventLog log = logOf(origin ? withUntoldBookkeeping(std::move(events)) : events, origin);
    return std::make_shared<const EventLog>(log);
}

} // namespace soundcheck
