#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/studies/arena/arena_studies.h"
#include "model/games/coven_rush/studies/arena/fight_trials.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using namespace arena;

constexpr double pointBlank = 3;
/// The chapter gives no figure for "more slowly".
constexpr double slowerStrikes = 1.5;

struct Remedy {
    std::string name;
    KnobValues knobs;
    Level level = Young;
    std::string movement = "stand";
};

std::vector<Remedy> remediesFor(const KnobValues& knobs)
{
    const Registry& registry = *covenRushKnobs();
    KnobValues slower;
    for (std::size_t attack = 0; attack < full::attackKinds.size(); attack += 2) {
        const std::string id = fmt::format("attacks.{}.cooldown", full::attackKinds[attack].name);
        slower[id] = slowerStrikes * registry.numberIn(knobs, id);
    }
    const double hits = registry.numberIn(knobs, "witchHealth.hits") + 1;
    return {{"As it is"},
            {"Young strike more slowly", slower},
            {"A baby only", {}, Baby},
            {fmt::format("{} hits", hits), {{"witchHealth.hits", hits}}},
            {"She dodges", {}, Young, "skilled"}};
}

/// A batch for each species that the rules have.
std::vector<BatchPtr> againstEachSpecies(const Lab& lab, const Model& model,
                                         const KnobValues& knobs, ArenaSetup setup,
                                         const SeedPlan& seeds)
{
    std::vector<BatchRequest> requests;
    const int count = assembleRules(knobs).map.speciesCount;
    for (int species = 0; species < count; ++species) {
        setup.enemies.front().species = allSpecies[species].name;
        requests.push_back(trial(model, knobs, setup, seeds));
    }
    return lab.run(requests);
}

ArenaSetup meeting(const Remedy& remedy)
{
    return {.enemies = {{"", remedy.level, 1}},
            .distance = pointBlank,
            .timeCap = 60,
            .movement = remedy.movement,
            .invites = true};
}

Table speciesTable(const std::vector<BatchPtr>& batches, const Preset& preset)
{
    Table table{"As it is on " + preset.name + ", by species",
                {"Species", "Knocked out (%)", "Hits taken", "First hit (s)", "Decided after (s)"}};
    for (std::size_t species = 0; species < batches.size(); ++species) {
        std::vector<Cell>& row = table.rows.emplace_back(1, std::string(allSpecies[species].name));
        for (const Metric metric : {KnockedOut, Hits, FirstHit, Seconds}) {
            row.push_back(measuredCell(summarise(batches[species]->column(metric)).mean));
        }
    }
    return table;
}

void addLoneYoung(const StudyContext& context, const Preset& preset, StudyResult& result)
{
    Table table{"The remedies on " + preset.name,
                {"Remedy", "Knocked out (%)", "Invited (%)", "Hits taken", "Decided after (s)"}};
    Chart chart{"One young at point-blank range on " + preset.name, {"Remedy"}, {"Fights", "%"}};
    chart.series = {{"Knocked out", Mark::Bars, 0}, {"Won with one hit left", Mark::Bars, 1}};
    std::vector<std::string> sentences;
    std::vector<BatchPtr> asItIs;
    for (const Remedy& remedy : remediesFor(context.knobsFor(preset))) {
        const KnobValues knobs = context.knobsFor(preset, remedy.knobs);
        const std::vector<BatchPtr> batches =
            againstEachSpecies(context.lab, *context.model, knobs, meeting(remedy), context.seeds);
        std::vector<Cell>& row = table.rows.emplace_back(1, remedy.name);
        for (const Metric metric : {KnockedOut, Invited, Hits, Seconds}) {
            row.push_back(measuredCell(pooledMean(batches, metric)));
        }
        const std::vector<double> hits = pooled(batches, Hits);
        const double lastButOne = assembleRules(knobs).game.health.hits - 1;
        const double close = static_cast<double>(std::ranges::count(hits, lastButOne)) /
                             static_cast<double>(hits.size());
        const double knockedOut = pooledMean(batches, KnockedOut);
        const auto place = static_cast<double>(chart.x.categories.size());
        chart.x.categories.push_back(remedy.name);
        chart.series[0].points.push_back({place, knockedOut});
        chart.series[1].points.push_back({place, 100 * close});
        if (asItIs.empty()) {
            asItIs = batches;
            sentences.push_back(fmt::format(
                "On {}, standing to invite one young knocks her out in {} of fights, and leaves "
                "her one hit from it in another {}.\nKnockouts and such close calls under each "
                "remedy:",
                preset.name, percentText(knockedOut / 100), percentText(close)));
        } else {
            sentences.push_back(fmt::format("{}, {} and {}.", remedy.name,
                                            percentText(knockedOut / 100), percentText(close)));
        }
    }
    result.findings.push_back(join(sentences, " "));
    result.sections.push_back(
        {preset.name, {std::move(chart), std::move(table), speciesTable(asItIs, preset)}});
}

StudyResult loneYoungRecipe(const StudyContext& context)
{
    StudyResult result;
    for (const Preset& preset : context.presets) {
        addLoneYoung(context, preset, result);
    }
    result.caveats = {
        fmt::format("She starts {} m from it, throws from the first step and never misses a beat. "
                    "A player who is a moment late loses the close calls too. Every species "
                    "counts alike.",
                    pointBlank),
        fmt::format("Striking more slowly is a cooldown {} times as long on every young's attack, "
                    "which leaves its fighting value alone. Dodging is the skilled fight bot.",
                    slowerStrikes)};
    return result;
}

} // namespace

Study loneYoungStudy()
{
    return {.name = "lone-young",
            .title = "The lone young",
            .summary = "Can she stand and invite one young, and which remedy helps most?",
            .model = "game",
            .seeds = 8,
            .recipe = loneYoungRecipe};
}

Measure hitIntervalMeasure()
{
    return {"young-hit-interval", [](const MeasureContext& context) {
                ArenaSetup setup = meeting({});
                setup.invites = false;
                const std::vector<BatchPtr> batches = againstEachSpecies(
                    context.lab, *context.model, context.knobs, setup, context.seeds);
                std::vector<double> intervals = meanBySeed(batches, ThirdHit);
                std::ranges::transform(
                    intervals, meanBySeed(batches, FirstHit), intervals.begin(),
                    [](double third, double first) { return (third - first) / 2; });
                return meanOver(std::move(intervals));
            }};
}

} // namespace soundcheck
