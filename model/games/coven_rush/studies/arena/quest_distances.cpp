#include "model/base/error.h"
#include "model/base/text.h"
#include "model/games/coven_rush/full/state/grounds.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/studies/arena/arena_studies.h"
#include "model/games/coven_rush/studies/arena/fight_trials.h"
#include "model/lab/running/parallel.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace soundcheck {
namespace {

/// For each seed, the dream of every legend on its map.
using Dreams = std::vector<std::vector<full::Dream>>;

Dreams dreamsUnder(const Lab& lab, const Rules& rules, const SeedPlan& seeds)
{
    checkRunCount(seeds.size());
    Dreams dreams(seeds.size());
    forEachInParallel(lab, seeds.size(), [&](std::int64_t run) {
        const Seed seed = seeds.at(static_cast<int>(run));
        const Forest forest(rules.map, seed);
        for (int area = 0; area < forest.areaCount(); ++area) {
            if (area == forest.home() || !forest.area(area).hasLegend) {
                continue;
            }
            if (const auto dream = full::dreamOf(rules, forest, seed, area)) {
                dreams[run].push_back(*dream);
            }
        }
    });
    return dreams;
}

std::vector<double> allOf(const Dreams& dreams, double full::Dream::* field)
{
    std::vector<double> values;
    for (const std::vector<full::Dream>& map : dreams) {
        std::ranges::transform(map, std::back_inserter(values), std::mem_fn(field));
    }
    return values;
}

ChartSeries sharesWithin(const std::vector<double>& metres, double areaWidth)
{
    constexpr int steps = 100;
    ChartSeries curve;
    for (int step = 0; step <= steps; ++step) {
        curve.points.push_back({quantile(metres, 1.0 * step / steps) / areaWidth, 1.0 * step});
    }
    return curve;
}

void addQuestDistances(const StudyContext& context, const Preset& preset, Chart& chart,
                       Table& table, StudyResult& result)
{
    const Rules own = assembleRules(context.knobsFor(preset));
    const double width = own.map.areaWidth();
    std::vector<double> caps{own.game.quests.cap};
    if (caps.front() != 0) {
        caps.push_back(0);
    }
    std::vector<std::string> sentences;
    for (const double cap : caps) {
        const Rules rules = assembleRules(context.knobsFor(preset, {{"legends.questCap", cap}}));
        const Dreams dreams = dreamsUnder(context.lab, rules, context.seeds);
        const std::vector<double> metres = allOf(dreams, &full::Dream::distance);
        if (metres.empty()) {
            result.findings.push_back(fmt::format("On {}, no legend has a quest.", preset.name));
            return;
        }
        const double median = quantile(metres, 0.5);
        const double farthest = std::ranges::max(metres);
        const double strength =
            1 + rules.game.quests.far * summarise(allOf(dreams, &full::Dream::far)).mean;
        const std::string capText = cap == 0 ? "no cap" : fmt::format("a cap of {} areas", cap);
        table.rows.push_back(
            {preset.name, capText, measuredCell(static_cast<double>(metres.size())),
             measuredCell(median / width), measuredCell(quantile(metres, 0.9) / width),
             measuredCell(farthest), measuredCell(strength)});
        ChartSeries curve = sharesWithin(metres, width);
        curve.name = fmt::format("{}, {}", preset.name, capText);
        curve.colour = preset.colour;
        curve.dash = cap == caps.front() ? Dash::Solid : Dash::Dashed;
        chart.series.push_back(std::move(curve));
        sentences.push_back(
            fmt::format("With {}, the median quest on {} is {} areas away, the farthest is {} m, "
                        "and the mean buff has a strength of {}.",
                        capText, preset.name, fixedNumber(median / width, 1),
                        roundedNumber(farthest), fixedNumber(strength, 2)));
    }
    result.findings.push_back(join(sentences, "\n"));
}

Dreams dreamsOf(const Dreams& dreams, std::span<const int> runs)
{
    Dreams chosen;
    for (const int run : runs) {
        chosen.push_back(dreams[run]);
    }
    return chosen;
}

/// The farthest quest grows with the maps searched, so ours is a mean over sets of as many maps as
/// the published one had.
Estimator farthestInSetsOf(std::size_t maps, Dreams dreams)
{
    return [maps, dreams = std::move(dreams)](std::span<const int> runs) {
        std::vector<double> farthest;
        for (std::size_t first = 0; first + maps <= runs.size(); first += maps) {
            const Dreams set = dreamsOf(dreams, runs.subspan(first, maps));
            farthest.push_back(quantile(allOf(set, &full::Dream::distance), 1));
        }
        return summarise(farthest).mean;
    };
}

Estimator questDistancesEstimate(const MeasureContext& context)
{
    const Rules rules = assembleRules(context.knobs);
    const std::string of = arena::textArgument(context, "of");
    if (of != "median" && of != "farthest") {
        throw InputError(R"("of" must be "median" or "farthest".)");
    }
    Dreams dreams = dreamsUnder(context.lab, rules, context.seeds);
    if (of == "farthest") {
        const double maps = context.number("maps");
        if (maps < 1 || maps > context.seeds.size()) {
            throw InputError(R"("maps" must be from 1 to the number of seeds.)");
        }
        return farthestInSetsOf(static_cast<std::size_t>(maps), std::move(dreams));
    }
    return [dreams = std::move(dreams), width = rules.map.areaWidth()](std::span<const int> runs) {
        return quantile(allOf(dreamsOf(dreams, runs), &full::Dream::distance), 0.5) / width;
    };
}

StudyResult questDistancesRecipe(const StudyContext& context)
{
    StudyResult result;
    Chart chart{"Quests within each distance",
                {.name = "Distance", .unit = "areas", .min = 0},
                {.name = "Quests", .unit = "%", .min = 0, .max = 100}};
    Table table{"Quest distances",
                {"Preset", "With", "Quests", "Median (areas)", "90th percentile (areas)",
                 "Farthest (m)", "Mean buff strength"}};
    for (const Preset& preset : context.presets) {
        addQuestDistances(context, preset, chart, table, result);
    }
    result.sections.push_back({"Distances", {std::move(chart), std::move(table)}});
    result.caveats = {"A distance runs from the centre of the legend's area to that of the nearest "
                      "area of the species that it dreams of. That area may not hold the level "
                      "that it wants."};
    return result;
}

} // namespace

Study questDistancesStudy()
{
    return {.name = "quest-distances",
            .title = "Quest distances",
            .summary = "How far away is the creature that a legend dreams of?",
            .model = "game",
            .seeds = 12,
            .recipe = questDistancesRecipe};
}

Measure questMeasure()
{
    return {"quests", questDistancesEstimate};
}

} // namespace soundcheck
