#include "model/base/text.h"
#include "model/games/coven_rush/studies/siege/grid_report.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// The rule versions and then any other presets, as the variants of one grid.
GridPlan versionsPlan(const StudyContext& context)
{
    std::vector<Preset> presets = context.versions;
    for (const Preset& preset : context.presets) {
        const bool isVersion = std::ranges::any_of(context.versions, [&](const Preset& version) {
            return version.name == preset.name && version.knobs == preset.knobs;
        });
        if (!isVersion) {
            presets.push_back(preset);
        }
    }
    GridPlan plan{.heading = "Rules", .growths = {0, 10, 30, 50}};
    for (const Preset& preset : presets) {
        plan.variants.push_back(
            {.label = preset.name, .knobs = context.knobsFor(preset), .isName = true});
    }
    return plan;
}

/// A version is set against the one before it, and any other preset against the newest.
int predecessorOf(int row, int versionCount)
{
    return std::min(row, versionCount) - 1;
}

std::string changesInWords(const SurvivalGrid& grid, int from, int to)
{
    const std::vector<std::string> changes = grid.model->registry->describeChanges(
        grid.model->effectiveKnobs(grid.plan.variants[from].knobs),
        grid.model->effectiveKnobs(grid.plan.variants[to].knobs));
    return changes.empty() ? "nothing that this model reads" : join(changes, "; ");
}

Difference stepTo(const SurvivalGrid& grid, int row, int versionCount, int player)
{
    return grid.change(predecessorOf(row, versionCount), row, player, grid.variantCount() - 1);
}

std::string stepInWords(const SurvivalGrid& grid, int row, int versionCount, int player)
{
    const int from = predecessorOf(row, versionCount);
    return fmt::format("from {} to {}, {} {}. What changed: {}.", grid.plan.variants[from].label,
                       grid.plan.variants[row].label, grid.playerInWords(player),
                       lastsInWords(stepTo(grid, row, versionCount, player), "waves"),
                       changesInWords(grid, from, row));
}

std::string largestStepFinding(const SurvivalGrid& grid, int versionCount, int player)
{
    const auto size = [&](int row) {
        return std::abs(stepTo(grid, row, versionCount, player).mean);
    };
    int largest = 1;
    for (int row = 2; row < versionCount; ++row) {
        largest = size(row) > size(largest) ? row : largest;
    }
    return fmt::format("The largest step at {}: {}", intervalLabel(grid.condition.interval),
                       stepInWords(grid, largest, versionCount, player));
}

Table stepsTable(const SurvivalGrid& grid, int versionCount)
{
    Table table{"Each step", {"From", "To", "An idle player", "What changed"}};
    for (int row = 1; row < grid.variantCount(); ++row) {
        const int from = predecessorOf(row, versionCount);
        table.rows.push_back({grid.plan.variants[from].label, grid.plan.variants[row].label,
                              lastsInWords(stepTo(grid, row, versionCount, 0), "waves"),
                              changesInWords(grid, from, row)});
    }
    return table;
}

StudyResult versionsRecipe(const StudyContext& context)
{
    const auto versionCount = static_cast<int>(context.versions.size());
    const Condition everyVersion{{.name = "each version"}, conditionsOf(context).front().interval};
    const SurvivalGrid grid = runGrid(context, everyVersion, versionsPlan(context));

    StudyResult result;
    for (const int player : {0, grid.playerCount() - 1}) {
        result.findings.push_back(largestStepFinding(grid, versionCount, player));
    }
    for (int row = versionCount; row < grid.variantCount(); ++row) {
        result.findings.push_back(capitalised(stepInWords(grid, row, versionCount, 0)));
    }
    result.sections = {{"Over the versions",
                        {wavesTable(grid), chartByVariant(grid, Mark::Line), minutesTable(grid)}},
                       {"Step by step", {stepsTable(grid, versionCount)}}};
    result.caveats = {"The command \"soundcheck verify\" sets the published points beside ours."};
    addSheetAndCaveats(result, {grid});
    return result;
}

} // namespace

Study versionsStudy()
{
    return {.name = "versions",
            .title = "Curves over versions",
            .summary = "How has survival moved over the rule versions, and which change moved it?",
            .presets = {},
            .settings = {{"party.interval", publishedInterval}, {"sim.maxWaves", 60.0}},
            .varies = {"player.growth"},
            .recipe = versionsRecipe};
}

} // namespace soundcheck
