#include "model/base/text.h"
#include "model/games/coven_rush/studies/siege/grid_report.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"

namespace soundcheck {
namespace {

constexpr std::array healths{1000.0, 2000.0, 4000.0, 8000.0, 16000.0};
constexpr int usualHealth = 2;
constexpr int doubled = 3;
constexpr std::array playersInFindings{0, 1};

StudyResult soundsystemHealthRecipe(const StudyContext& context)
{
    GridPlan plan{.heading = "Each soundsystem has", .growths = {0, 10, 20}};
    for (const double health : healths) {
        plan.variants.push_back(
            {roundedNumber(health) + " health", {{"combat.soundsystemHealth", health}}, health});
    }
    const std::vector<SurvivalGrid> grids = runGrids(context, plan);

    StudyResult result;
    for (const SurvivalGrid& grid : grids) {
        for (const int player : playersInFindings) {
            result.findings.push_back(changeFinding(grid, usualHealth, doubled, player));
        }
        result.findings.push_back(doublingFinding(grid, usualHealth, doubled));
        result.sections.push_back(
            {grid.condition.label(),
             {wavesTable(grid), chartByDial(grid, {"Health of a soundsystem"})}});
    }
    result.caveats = {"Home keeps its own health, combat.homeHealth, in every row."};
    addSheetAndCaveats(result, grids);
    return result;
}

} // namespace

Study soundsystemHealthStudy()
{
    return {.name = "soundsystem-health",
            .title = "Soundsystem health",
            .summary = "Do tougher soundsystems reward skill, or lengthen every run alike?",
            .seeds = 100,
            .settings = {{"party.interval", publishedInterval}, {"sim.maxWaves", 100.0}},
            .varies = {"player.growth", "combat.soundsystemHealth"},
            .recipe = soundsystemHealthRecipe};
}

} // namespace soundcheck
