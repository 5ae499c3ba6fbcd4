#include "model/games/coven_rush/studies/siege/grid_report.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr int withoutDirector = 0;

Variant director(double power, double alpha)
{
    return {fmt::format("power {}, α {}", power, alpha),
            {{"director.on", true}, {"director.power", power}, {"director.alpha", alpha}}};
}

StudyResult directorRecipe(const StudyContext& context)
{
    const GridPlan plan{"Director",
                        {
                            {"no director", {{"director.on", false}}},
                            director(1, 0),
                            director(1.25, 0),
                            director(1.5, 0),
                            director(1.5, 0.3),
                            director(1.5, 0.6),
                            director(2, 0),
                        }};
    constexpr int steady = 3;
    constexpr int pushingBack = 5;
    const std::vector<SurvivalGrid> grids = runGrids(context, plan);

    StudyResult result;
    for (const SurvivalGrid& grid : grids) {
        result.findings.push_back(
            changeFinding(grid, withoutDirector, steady, *halfSkillPlayer(grid)));
        result.findings.push_back(doublingFinding(grid, steady, pushingBack));
        result.findings.push_back(proportionFinding(grid));
        result.sections.push_back({grid.condition.label(), {wavesTable(grid), chartBySkill(grid)}});
    }
    result.caveats = {
        "The director's budget grows with time raised to the power, and α is how hard "
        "it pushes back on a player who is ahead. Its other knobs are the preset's."};
    addSheetAndCaveats(result, grids);
    return result;
}

} // namespace

Study directorStudy()
{
    return {.name = "director",
            .title = "The director",
            .summary = "How must a budget of reinforcements grow for survival to follow skill?",
            .seeds = 100,
            .settings = {{"party.interval", publishedInterval}, {"sim.maxWaves", 100.0}},
            .varies = {"player.growth", "director.on", "director.power", "director.alpha"},
            .recipe = directorRecipe};
}

} // namespace soundcheck
