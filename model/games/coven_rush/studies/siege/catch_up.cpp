#include "model/base/text.h"
#include "model/games/coven_rush/studies/siege/grid_report.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr std::array startWaves{0.0, 3.0, 6.0, 9.0, 12.0, 15.0, 20.0};

/// The first start at which more than this share of the runs is lost.
std::optional<double> firstStartLosing(const SurvivalGrid& grid, int player, double share)
{
    for (int variant = 0; variant < grid.variantCount(); ++variant) {
        if (1 - grid.cells[variant][player].cappedShare() > share) {
            return grid.plan.variants[variant].position;
        }
    }
    return std::nullopt;
}

std::string playerOutlook(const SurvivalGrid& grid, int player)
{
    const std::optional<double> any = firstStartLosing(grid, player, 0);
    const std::optional<double> most = firstStartLosing(grid, player, 0.5);
    const std::string who = capitalised(grid.playerInWords(player));
    if (!any) {
        return fmt::format("{} reaches the cap in every run, even starting in wave {}.", who,
                           startWaves.back());
    }
    if (most == startWaves.front()) {
        return fmt::format("{} loses most runs even if she plays from the start.", who);
    }
    const std::string some = *any == startWaves.front()
                                 ? "even if she plays from the start"
                                 : fmt::format("if she starts in wave {}", *any);
    if (most == any) {
        return fmt::format("{} loses most runs {}, and none at the starts before.", who, some);
    }
    return fmt::format("{} loses some runs {}, {}.", who, some,
                       most ? fmt::format("and most if she starts in wave {}", *most)
                            : "but at no start does she lose most");
}

Table lastingTable(const SurvivalGrid& grid)
{
    Table table = variantTable(grid, "Runs that reach the cap", [](const Survival& survival) {
        const int lasting = survival.batch->cappedCount();
        return Cell(fmt::format("{} of {}", lasting, survival.batch->size()), lasting);
    });
    for (const auto& [label, share] :
         {std::pair{"Unrecoverable from", 0.0}, std::pair{"Mostly lost from", 0.5}}) {
        std::vector<Cell>& row = table.rows.emplace_back(1, label);
        for (int player = 0; player < grid.playerCount(); ++player) {
            const std::optional<double> start = firstStartLosing(grid, player, share);
            row.push_back(start ? Cell("wave " + plainNumber(*start), *start) : Cell(noValue));
        }
    }
    return table;
}

StudyResult catchUpRecipe(const StudyContext& context)
{
    GridPlan plan{.heading = "Starts playing in", .growths = {30, 50, 70}};
    for (const double wave : startWaves) {
        plan.variants.push_back({"wave " + plainNumber(wave), {{"player.fromWave", wave}}, wave});
    }
    const std::vector<SurvivalGrid> grids = runGrids(context, plan);

    StudyResult result;
    for (const SurvivalGrid& grid : grids) {
        std::string finding = grid.condition.label() + ":";
        for (int player = 0; player < grid.playerCount(); ++player) {
            finding += " " + playerOutlook(grid, player);
        }
        result.findings.push_back(finding);
        result.sections.push_back({grid.condition.label(),
                                   {wavesTable(grid), chartByDial(grid, {"Starts playing in wave"}),
                                    lastingTable(grid)}});
    }
    result.caveats = {"\"Unrecoverable from\" is the first start at which any run is lost, so it "
                      "comes sooner with more seeds. \"Mostly lost from\" does not."};
    addSheetAndCaveats(result, grids);
    return result;
}

} // namespace

Study catchUpStudy()
{
    return {.name = "catch-up",
            .title = "Catch-up",
            .summary = "How late can a player start and still reach the cap?",
            .settings = {{"sim.maxWaves", 30.0}},
            .varies = {"player.growth", "player.fromWave"},
            .recipe = catchUpRecipe};
}

} // namespace soundcheck
