#include "model/games/coven_rush/world/world_model.h"

#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/population.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

const std::array<Dormancy, 12> sharedDormancies{{
    {"world.", [](const Rules& rules) { return !rules.worldSettings.enabled; },
     "world.enabled is off"},
    {"population.growth.perWave", [](const Rules& rules) { return !rules.population.growth.on; },
     "population.growth.on is off"},
    {"population.growth.weights.", [](const Rules& rules) { return !rules.population.growth.on; },
     "population.growth.on is off"},
    {"party.noisy.", [](const Rules& rules) { return rules.waves.picker != Picker::Noisy; },
     "party.picker is route"},
    {"route.", [](const Rules& rules) { return rules.waves.picker != Picker::Route; },
     "party.picker is noisy"},
    {"mapAreas", [](const Rules& rules) { return rules.map.shape != MapShape::Square; },
     "map.shape is circle"},
    {"map.radius", [](const Rules& rules) { return rules.map.shape != MapShape::Circle; },
     "map.shape is square"},
    {"map.coast.", [](const Rules& rules) { return rules.map.shape != MapShape::Circle; },
     "map.shape is square"},
    {"home.gap", [](const Rules& rules) { return rules.map.homeDisc == 0; }, "home.radius is 0"},
    {"reach.short.",
     [](const Rules& rules) { return rules.creatures.reachRule != ReachRule::Short; },
     "reach.rule is species"},
    {"strength.species.newt", [](const Rules& rules) { return rules.map.speciesCount < 31; },
     "species.count is under 31"},
    {"strength.species.heron", [](const Rules& rules) { return rules.map.speciesCount < 32; },
     "species.count is under 32"},
}};

/// The first wave by which two growth rates have added different numbers of creatures.
std::optional<int> firstGrowthDifference(const Rules& a, const Rules& b)
{
    for (int wave = 1; wave <= a.simulation.maxWaves; ++wave) {
        for (int species = 0; species < a.map.speciesCount; ++species) {
            if (growthAt(a.population.growth, countScale(a, species), wave) !=
                growthAt(b.population.growth, countScale(b, species), wave)) {
                return wave;
            }
        }
    }
    return std::nullopt;
}

std::string growthStaircase(const Rules& a, const Rules& b)
{
    const auto wave = firstGrowthDifference(a, b);
    return fmt::format(
        "Growth per wave is a staircase, since areas gain whole creatures: {} and {} "
        "add the same ones {}.",
        a.population.growth.perWave, b.population.growth.perWave,
        wave ? fmt::format("until wave {}", *wave) : "all the way to the cap");
}

/// The minute at which a run that is never lost, and loses nothing, is stopped.
double capMinutes(const Rules& rules)
{
    const WaveRules& waves = rules.waves;
    const double seconds =
        waves.bootTime + waves.startDelay + (rules.simulation.maxWaves + 1) * waves.interval;
    return std::min(seconds / 60, rules.simulation.maxMinutes);
}

/// The direction is the player's: what she would wish for.
MetricInfo withKindAndDirection(MetricInfo metric)
{
    // The tail is a span that some runs do not have, and not a moment that never comes.
    if (metric.unit == "minutes" && metric.id != "tail") {
        metric.kind = MetricKind::Duration;
    } else if (metric.unit.empty()) {
        metric.kind = MetricKind::Count;
    }
    constexpr std::array setbacks{"knockouts",   "hits",       "angered", "angry",   "partyLost",
                                  "lostToAnger", "hazardTime", "stuck",   "dithers", "tail"};
    constexpr std::array gains{"befriended", "invites",      "peakStanding", "standing",
                               "peakArmy",   "party",        "quests",       "allQuests",
                               "relics",     "siegesBeaten", "firstKnockout"};
    if (std::ranges::count(setbacks, metric.id) > 0) {
        metric.better = Better::Lower;
    } else if (std::ranges::count(gains, metric.id) > 0) {
        metric.better = Better::Higher;
    }
    return metric;
}

} // namespace

std::optional<std::string> WorldModel::whyDormant(const Knob& knob,
                                                  const std::vector<Rules>& under) const
{
    std::vector<Dormancy> all = dormancies();
    all.insert(all.end(), sharedDormancies.begin(), sharedDormancies.end());
    for (const Dormancy& dormancy : all) {
        if (knob.id.starts_with(dormancy.idPrefix) && std::ranges::all_of(under, dormancy.holds)) {
            return fmt::format("{} ({}) does nothing while {}.", knob.label, knob.id,
                               dormancy.reason);
        }
    }
    return std::nullopt;
}

WorldModel::WorldModel(const Game& game, ModelDescription description)
    : m_description(std::move(description))
{
    m_description.game = &game;
    m_description.hasFalls = true;
    m_description.listsEvents = true;
    m_description.players.front().contrast = "idle";
    std::ranges::transform(m_description.metrics, m_description.metrics.begin(),
                           withKindAndDirection);
}

std::vector<std::string> WorldModel::warnings(const KnobValues& values) const
{
    const Rules rules = assembleRules(values);
    std::vector<std::string> result;
    if (appliesLossPenalty(rules) && rules.waves.lossPenalty >= rules.waves.interval) {
        result.push_back(fmt::format(
            "The loss penalty ({} s) is as long as the time between waves ({} s), so every fall "
            "brings a wave at once and runs race to the cap. Lower party.lossPenalty or raise "
            "party.interval.",
            rules.waves.lossPenalty, rules.waves.interval));
    }
    const auto isWorldKnob = [](const auto& entry) { return entry.first.starts_with("world."); };
    if (!rules.worldSettings.enabled &&
        std::ranges::any_of(describe().effectiveKnobs(values), isWorldKnob)) {
        result.emplace_back("The world knobs do nothing until world.enabled is on.");
    }
    for (const auto& [id, value] : describe().effectiveKnobs(values)) {
        const Knob& knob = covenRushKnobs()->require(id);
        if (const auto reason =
                knob.role == Role::Player ? whyDormant(knob, {rules}) : std::nullopt) {
            result.push_back(*reason);
        }
    }
    return result;
}

std::string WorldModel::whyIdentical(const KnobValues& baseline, const KnobValues& candidate) const
{
    const std::vector<Rules> both{assembleRules(baseline), assembleRules(candidate)};
    std::vector<std::string> reasons;
    for (const Knob* knob : covenRushKnobs()->differing(
             {describe().effectiveKnobs(baseline), describe().effectiveKnobs(candidate)})) {
        if (auto reason = whyDormant(*knob, both)) {
            reasons.push_back(std::move(*reason));
        } else if (knob->id == "population.growth.perWave" &&
                   firstGrowthDifference(both[0], both[1]) != 1) {
            reasons.push_back(growthStaircase(both[0], both[1]));
        } else if (knob->id == "sim.maxWaves" || knob->id == "sim.maxMinutes") {
            reasons.emplace_back("Both presets ran under one cap.");
        }
    }
    return join(reasons, " ");
}

std::string WorldModel::whyUnread(const Knob& knob, const KnobValues& values) const
{
    return whyDormant(knob, {assembleRules(values)}).value_or("");
}

std::optional<CommonCap> WorldModel::commonCap(const std::vector<KnobValues>& presets) const
{
    const auto timingOf = [this](const Rules& rules) {
        return std::tuple(rules.waves.bootTime + rules.waves.startDelay, rules.waves.interval,
                          appliesLossPenalty(rules) ? rules.waves.lossPenalty : 0,
                          rules.simulation.maxWaves, rules.simulation.maxMinutes);
    };
    const Rules first = assembleRules(presets.front());
    bool timingDiffers = false;
    double latestWanted = 0;
    double earliestSet = std::numeric_limits<double>::infinity();
    for (const KnobValues& values : presets) {
        const Rules rules = assembleRules(values);
        timingDiffers = timingDiffers || timingOf(rules) != timingOf(first);
        latestWanted = std::max(latestWanted, capMinutes(rules));
        // A wave cap that the designer chose is never passed. The default one gives way, so that a
        // preset with quick waves does not cut the others' runs short.
        earliestSet =
            std::min(earliestSet, values.contains("sim.maxWaves") ? capMinutes(rules)
                                                                  : rules.simulation.maxMinutes);
    }
    if (!timingDiffers) {
        return std::nullopt;
    }
    const Registry& registry = *covenRushKnobs();
    const double minutes =
        std::max(std::min(latestWanted, earliestSet), registry.require("sim.maxMinutes").lowLimit);
    return CommonCap{minutes,
                     {{"sim.maxMinutes", minutes},
                      {"sim.maxWaves", registry.require("sim.maxWaves").highLimit}}};
}

std::vector<MetricInfo> runLengthMetrics()
{
    return {
        {"minutes", "Run length", "minutes",
         "From the start, boot-up included, until every soundsystem is down.", true, false,
         MetricKind::Duration, Better::Higher},
        {"waves", "Waves survived", "waves", "The waves that ended before the run did.", true,
         false, MetricKind::Count, Better::Higher},
        {"firstLoss", "First loss", "minutes",
         "The minute at which the first soundsystem fell, in the runs where one did.", false, false,
         MetricKind::Duration, Better::Higher},
    };
}

} // namespace soundcheck
