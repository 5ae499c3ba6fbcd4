#include "model/games/coven_rush/studies/siege/grid_report.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/lab/surveys/skill_spread.h"

namespace soundcheck {
namespace {

Variant pacing(std::string label, double marchOn, std::optional<double> alpha = {})
{
    KnobValues knobs{{"sim.marchOn", marchOn}, {"director.on", alpha.has_value()}};
    if (alpha) {
        knobs["director.alpha"] = *alpha;
    }
    return {std::move(label), std::move(knobs)};
}

/// Whether there is a common cliff under the first variant, judged as the window judges it.
std::string cliffText(const SurvivalGrid& grid)
{
    SkillSpread spread{*grid.model, {grid.condition.preset}, grid.growths, {{}}};
    spread.presets.front().name =
        grid.condition.label() + " with " + grid.plan.variants.front().label;
    for (const Survival& survival : grid.cells.front()) {
        spread.batches.front().push_back(survival.batch);
    }
    return cliffFinding(spread, 0, grid.model->metricIndex("waves")).text;
}

StudyResult skillSpreadRecipe(const StudyContext& context)
{
    const GridPlan plan{"Pacing",
                        {
                            pacing("growth only", 1),
                            pacing("attrition", 0.5),
                            pacing("director α 0", 1, 0),
                            pacing("director α 0.3", 1, 0.3),
                            pacing("director α 0.6", 1, 0.6),
                            pacing("attrition and α 0.3", 0.5, 0.3),
                            pacing("attrition and α 0.6", 0.5, 0.6),
                            pacing("no merging", 0),
                        }};
    const std::vector<SurvivalGrid> grids = runGrids(context, plan);

    StudyResult result;
    for (const SurvivalGrid& grid : grids) {
        result.findings.push_back(cliffText(grid));
        result.findings.push_back(proportionFinding(grid));
        result.sections.push_back(
            {grid.condition.label(), {wavesTable(grid), chartBySkill(grid), minutesTable(grid)}});
    }
    result.caveats = {"With attrition half of a won siege marches on, and with no merging none "
                      "does. The director keeps the preset's budget and expected growth at every "
                      "time between waves."};
    addSheetAndCaveats(result, grids);
    return result;
}

} // namespace

Study skillSpreadStudy()
{
    return {.name = "skill-spread",
            .title = "Skill spread",
            .summary = "Does twice the skill last twice as long, under each kind of pacing?",
            .seeds = 100,
            .settings = {{"sim.maxWaves", 60.0}},
            .varies = {"player.growth", "sim.marchOn", "director.on", "director.alpha"},
            .recipe = skillSpreadRecipe};
}

} // namespace soundcheck
