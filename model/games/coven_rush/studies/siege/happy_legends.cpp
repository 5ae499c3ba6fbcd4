#include "model/games/coven_rush/studies/siege/grid_report.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/studies/study_text.h"

namespace soundcheck {
namespace {

constexpr std::array chances{0.0, 0.1, 0.3, 0.5, 0.7, 1.0};
constexpr int none = 0;
constexpr int most = 4;
constexpr int idlePlayer = 0;

StudyResult happyLegendsRecipe(const StudyContext& context)
{
    GridPlan plan{"Woken areas"};
    for (const double chance : chances) {
        plan.variants.push_back(
            {percentText(chance) + " happy legends", {{"sim.happyChance", chance}}, 100 * chance});
    }
    const std::vector<SurvivalGrid> grids = runGrids(context, plan);

    StudyResult result;
    for (const SurvivalGrid& grid : grids) {
        result.findings.push_back(changeFinding(grid, none, most, idlePlayer));
        result.findings.push_back(doublingFinding(grid, none, most));
        result.sections.push_back(
            {grid.condition.label(),
             {wavesTable(grid), chartByDial(grid, {"Chance of a happy legend", "%"})}});
    }
    result.caveats = {"Happiness is a coin toss for each woken area here, not something that the "
                      "player earns. The creature-state model has relics for that."};
    addSheetAndCaveats(result, grids);
    return result;
}

} // namespace

Study happyLegendsStudy()
{
    return {.name = "happy-legends",
            .title = "Happy legends as a dial",
            .summary = "What does a chance of happy legends do for weak and for strong players?",
            .presets = {"v59"},
            .seeds = 100,
            .settings = {{"party.interval", publishedInterval}, {"sim.maxWaves", 100.0}},
            .varies = {"player.growth", "sim.happyChance"},
            .recipe = happyLegendsRecipe};
}

} // namespace soundcheck
