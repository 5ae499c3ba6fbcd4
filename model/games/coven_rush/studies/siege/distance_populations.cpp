#include "model/base/text.h"
#include "model/games/coven_rush/studies/siege/grid_report.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace soundcheck {
namespace {

constexpr std::array adultsPerDistance{1.0, 2.0, 4.0, 8.0};
constexpr int idleColumn = 0;

/// Each slope twice running: with sieges that merge, and without.
GridPlan slopesPlan()
{
    GridPlan plan{.heading = "Adults for each area's width from home", .growths = {0, 10, 30}};
    for (const double adults : adultsPerDistance) {
        for (const bool merging : {true, false}) {
            plan.variants.push_back(
                {fmt::format("{}, {}", adults, merging ? "merging" : "no merging"),
                 {{"sim.adultsPerDistance", adults}, {"sim.marchOn", merging ? 1.0 : 0.0}},
                 adults});
        }
    }
    return plan;
}

int mergingRow(int slope)
{
    return 2 * slope;
}

int scatteringRow(int slope)
{
    return 2 * slope + 1;
}

/// What merging costs an idle player, at the slope where it costs most.
std::string mergingFinding(const SurvivalGrid& grid)
{
    constexpr int slopes = adultsPerDistance.size();
    const auto changeAt = [&](int slope) {
        return grid.change(mergingRow(slope), scatteringRow(slope), idleColumn, slopes);
    };
    const int slope = std::ranges::max(std::views::iota(0, slopes), {},
                                       [&](int each) { return std::abs(changeAt(each).mean); });
    return fmt::format("On {}, with {} for each area's width from home, an idle player survives {} "
                       "while sieges merge. When they do not, she {}.",
                       grid.condition.label(),
                       counted(std::lround(adultsPerDistance[slope]), "more adult"),
                       meanInWords(grid.cells[mergingRow(slope)][idleColumn].waves, "waves"),
                       lastsInWords(changeAt(slope), "waves"));
}

std::string scatteringFinding(const SurvivalGrid& grid)
{
    std::vector<std::string> shares;
    for (int slope = 0; slope < std::ssize(adultsPerDistance); ++slope) {
        const Survival& survival = grid.cells[scatteringRow(slope)][idleColumn];
        shares.push_back(fmt::format("{} at {}", percentText(1 - survival.cappedShare()),
                                     adultsPerDistance[slope]));
    }
    return fmt::format("Without merging, the share of idle runs on {} that are lost before the cap "
                       "is {} adults for each width.",
                       grid.condition.preset.name, listInWords(shares));
}

Chart slopesChart(const SurvivalGrid& grid)
{
    Chart chart = chartByDial(grid, {grid.plan.heading});
    chart.series.clear();
    for (int player = 0; player < grid.playerCount(); ++player) {
        const std::string who = grid.playerLabel(player);
        ChartSeries merging{who + ", merging", Mark::Line, player};
        ChartSeries scattering{who + ", no merging", Mark::Line, player, Dash::Dashed};
        for (int slope = 0; slope < std::ssize(adultsPerDistance); ++slope) {
            const double x = adultsPerDistance[slope];
            merging.points.push_back(meanPoint(x, grid.cells[mergingRow(slope)][player].waves));
            scattering.points.push_back(
                meanPoint(x, grid.cells[scatteringRow(slope)][player].waves));
        }
        chart.series.insert(chart.series.end(), {merging, scattering});
    }
    return chart;
}

StudyResult distancePopulationsRecipe(const StudyContext& context)
{
    const std::vector<SurvivalGrid> grids = runGrids(context, slopesPlan());

    StudyResult result;
    for (const SurvivalGrid& grid : grids) {
        result.findings.push_back(mergingFinding(grid));
        result.findings.push_back(scatteringFinding(grid));
        result.sections.push_back({grid.condition.label(), {wavesTable(grid), slopesChart(grid)}});
    }
    result.caveats = {"The game's first table of populations by distance is lost. The knob "
                      "sim.adultsPerDistance stands in for it, so only the shape of these results "
                      "can be set beside the published ones."};
    addSheetAndCaveats(result, grids);
    return result;
}

} // namespace

Study distancePopulationsStudy()
{
    return {.name = "distance-populations",
            .title = "Populations by distance",
            .summary = "With populations set by distance from home, is merging what ends a run?",
            .presets = {"v59"},
            .seeds = 100,
            .settings = {{"party.interval", publishedInterval},
                         {"sim.maxWaves", 100.0},
                         {"population.growth.on", false}},
            .varies = {"player.growth", "sim.adultsPerDistance", "sim.marchOn"},
            .recipe = distancePopulationsRecipe};
}

} // namespace soundcheck
