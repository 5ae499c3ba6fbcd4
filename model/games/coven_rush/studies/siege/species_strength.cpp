#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/rules/species.h"
#include "model/games/coven_rush/studies/siege/grid_report.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace soundcheck {
namespace {

constexpr int allEqual = 0;
constexpr int widestSpread = 2;

std::string strengthKnob(const Species& species)
{
    return fmt::format("strength.species.{}", species.name);
}

/// Strengths spaced evenly over the species that a map uses, in one fixed shuffled order.
KnobValues spreadStrengths(const ModelDescription& model, const KnobValues& knobs, double weakest,
                           double strongest)
{
    const auto count = static_cast<int>(model.registry->numberIn(knobs, "species.count"));
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    const Draw shuffle(nthSeed(0), Purpose::Strength);
    std::ranges::sort(order, {}, [&](int species) { return shuffle.of(species).unit(); });

    KnobValues strengths;
    for (int rank = 0; rank < count; ++rank) {
        const double along = count > 1 ? static_cast<double>(rank) / (count - 1) : 0.5;
        strengths[strengthKnob(allSpecies[order[rank]])] = std::lerp(weakest, strongest, along);
    }
    return strengths;
}

GridPlan strengthsPlan(const ModelDescription& model, const Condition& condition)
{
    const auto strengths = [&](double weakest, double strongest) -> Variant {
        return {weakest == strongest ? fmt::format("all at {}", weakest)
                                     : fmt::format("{} to {}", weakest, strongest),
                spreadStrengths(model, condition.knobs, weakest, strongest)};
    };
    return {"Strengths",
            {strengths(1, 1), strengths(0.75, 1.5), strengths(0.4, 2), strengths(0.4, 0.4),
             strengths(2, 2)},
            {0, 30, 50, 70}};
}

int comparisonsIn(const SurvivalGrid& grid)
{
    return grid.variantCount() - 1;
}

std::string spreadFinding(const SurvivalGrid& grid, int player)
{
    return fmt::format(
        "On {}, {} survives {} with every strength at 1. With strengths from {} she {}.",
        grid.condition.label(), grid.playerInWords(player),
        meanInWords(grid.cells[allEqual][player].waves, "waves"),
        grid.plan.variants[widestSpread].label,
        lastsInWords(grid.change(allEqual, widestSpread, player, comparisonsIn(grid)), "waves"));
}

Table changeTable(const SurvivalGrid& grid)
{
    Table table{"Against every strength at 1", {"Strengths", "Player", "Verdict"}};
    for (int variant = allEqual + 1; variant < grid.variantCount(); ++variant) {
        for (int player = 0; player < grid.playerCount(); ++player) {
            const Difference change = grid.change(allEqual, variant, player, comparisonsIn(grid));
            table.rows.push_back({grid.plan.variants[variant].title(), grid.playerLabel(player),
                                  lastsInWords(change, "waves")});
        }
    }
    return table;
}

StudyResult speciesStrengthRecipe(const StudyContext& context)
{
    StudyResult result;
    std::vector<SurvivalGrid> grids;
    for (const Condition& condition : conditionsOf(context)) {
        const SurvivalGrid& grid = grids.emplace_back(
            runGrid(context, condition, strengthsPlan(context.model->describe(), condition)));
        for (const int player : {0, 2}) {
            result.findings.push_back(spreadFinding(grid, player));
        }
        result.sections.push_back(
            {condition.label(), {wavesTable(grid), chartByVariant(grid), changeTable(grid)}});
    }
    result.caveats = {"A stronger species is fewer in number, so an area's F stays about the same. "
                      "But a starting count is rounded and never falls to 0, so one creature at "
                      "strength 2 is still one, with twice the F.",
                      "The siege model has no area attacks, which is where many small bodies would "
                      "differ most from a few large ones."};
    addSheetAndCaveats(result, grids);
    return result;
}

Estimator prepareSpread(const MeasureContext& context)
{
    const ModelDescription& model = context.model->describe();
    const std::vector<BatchPtr> batches =
        context.run({KnobValues{}, spreadStrengths(model, context.knobs, context.number("weakest"),
                                                   context.number("strongest"))});
    const int waves = model.metricIndex("waves");
    std::vector<double> gains = batches[1]->column(waves);
    std::ranges::transform(gains, batches[0]->column(waves), gains.begin(), std::minus());
    return meanOver(std::move(gains));
}

} // namespace

Study speciesStrengthStudy()
{
    Study study{.name = "species-strength",
                .title = "Species strength",
                .summary = "Do swarms and loners of the same total F besiege differently?",
                .presets = {"v80"},
                .settings = {{"party.interval", publishedInterval}, {"sim.maxWaves", 60.0}},
                .varies = {"player.growth"},
                .recipe = speciesStrengthRecipe};
    std::ranges::transform(allSpecies, std::back_inserter(study.varies), strengthKnob);
    return study;
}

Measure strengthSpreadMeasure()
{
    return {"strength-spread", prepareSpread};
}

} // namespace soundcheck
