#include "model/games/coven_rush/studies/siege/grid_report.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/studies/study_text.h"

namespace soundcheck {
namespace {

constexpr std::array sharesMarchingOn{1.0, 0.75, 0.5, 0.25, 0.0};
constexpr int everyone = 0;
constexpr int half = 2;
constexpr int idle = 0;

StudyResult attritionRecipe(const StudyContext& context)
{
    GridPlan plan{"Attrition"};
    for (const double share : sharesMarchingOn) {
        plan.variants.push_back({percentText(share) + " marching on", {{"sim.marchOn", share}}});
    }
    const std::vector<SurvivalGrid> grids = runGrids(context, plan);

    StudyResult result;
    for (const SurvivalGrid& grid : grids) {
        result.findings.push_back(changeFinding(grid, everyone, half, idle));
        result.findings.push_back(doublingFinding(grid, everyone, half));
        result.sections.push_back({grid.condition.label(), {wavesTable(grid), chartBySkill(grid)}});
    }
    addSheetAndCaveats(result, grids);
    return result;
}

} // namespace

Study attritionStudy()
{
    return {.name = "attrition",
            .title = "Attrition",
            .summary = "What if only a share of a won siege marches on?",
            .presets = {"v59"},
            .seeds = 100,
            .settings = {{"party.interval", publishedInterval}, {"sim.maxWaves", 100.0}},
            .varies = {"player.growth", "sim.marchOn"},
            .recipe = attritionRecipe};
}

} // namespace soundcheck
