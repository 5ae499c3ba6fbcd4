#include "model/games/coven_rush/studies/siege/grid_report.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"

#include <algorithm>
#include <ranges>

namespace soundcheck {
namespace {

Variant start(std::string label, double babies, double young, double adults)
{
    return {std::move(label),
            {{"population.start.babies", babies},
             {"population.start.young", young},
             {"population.start.adults", adults}}};
}

/// The start under which a player lasts longest, against the one under which she lasts least.
std::string rangeFinding(const SurvivalGrid& grid, int player)
{
    const auto [hardest, easiest] =
        std::ranges::minmax(std::views::iota(0, grid.variantCount()), {},
                            [&](int variant) { return grid.cells[variant][player].waves.mean; });
    // The pair was picked by its result, so the interval allows for every pair that could have
    // been.
    const int pairs = grid.variantCount() * (grid.variantCount() - 1) / 2;
    return changeFinding(grid, hardest, easiest, player, pairs);
}

StudyResult startingPopulationsRecipe(const StudyContext& context)
{
    const GridPlan plan{"Each area starts with",
                        {
                            start("1 baby", 1, 0, 0),
                            start("1 baby, 1 young", 1, 1, 0),
                            start("1 baby, 1 adult", 1, 0, 1),
                            start("1 young, 1 adult", 0, 1, 1),
                            start("1 baby, 2 adults", 1, 0, 2),
                        },
                        {0, 10, 30, 50}};
    constexpr std::array playersInFindings{0, 2};
    const std::vector<SurvivalGrid> grids = runGrids(context, plan);

    StudyResult result;
    for (const SurvivalGrid& grid : grids) {
        for (const int player : playersInFindings) {
            result.findings.push_back(rangeFinding(grid, player));
        }
        result.sections.push_back(
            {grid.condition.label(), {wavesTable(grid), chartByVariant(grid)}});
    }
    result.caveats = {"The pretend player's growth does not depend on what there is to invite, so "
                      "a larger start is only ever a threat here. Babies never besiege."};
    addSheetAndCaveats(result, grids);
    return result;
}

} // namespace

Study startingPopulationsStudy()
{
    return {.name = "starting-populations",
            .title = "Starting populations",
            .summary = "How much do the creatures that each area starts with matter?",
            .settings = {{"party.interval", publishedInterval}, {"sim.maxWaves", 100.0}},
            .varies = {"player.growth", "population.start.babies", "population.start.young",
                       "population.start.adults"},
            .recipe = startingPopulationsRecipe};
}

} // namespace soundcheck
