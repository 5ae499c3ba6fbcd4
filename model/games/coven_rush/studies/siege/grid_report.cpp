#include "model/games/coven_rush/studies/siege/grid_report.h"

#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

Chart emptyChart(const SurvivalGrid& grid, Axis x)
{
    return {"Waves survived, " + grid.condition.label(),
            std::move(x),
            {.name = "Survived", .unit = "waves", .min = 0}};
}

Chart chartOfPlayers(const SurvivalGrid& grid, Axis x, Mark mark)
{
    Chart chart = emptyChart(grid, std::move(x));
    for (int player = 0; player < grid.playerCount(); ++player) {
        ChartSeries series{grid.playerLabel(player), mark, player};
        for (int variant = 0; variant < grid.variantCount(); ++variant) {
            const double position =
                chart.x.categories.empty() ? grid.plan.variants[variant].position : variant;
            series.points.push_back(meanPoint(position, grid.cells[variant][player].waves));
        }
        std::ranges::sort(series.points, {}, &ChartPoint::x);
        chart.series.push_back(std::move(series));
    }
    return chart;
}

/// "doubling the player's growth from 50 to 100 F a minute"
std::string doublingInWords(const SurvivalGrid& grid)
{
    return fmt::format("doubling the player's growth from {} to {} F a minute",
                       plainNumber(grid.growths[*halfSkillPlayer(grid)]),
                       plainNumber(grid.growths.back()));
}

void addSheetRows(Table& sheet, const SurvivalGrid& grid)
{
    for (int variant = 0; variant < grid.variantCount(); ++variant) {
        for (int player = 0; player < grid.playerCount(); ++player) {
            const auto& [batch, waves, minutes] = grid.cells[variant][player];
            sheet.rows.push_back({grid.condition.preset.name, plainCell(grid.condition.interval),
                                  grid.plan.variants[variant].label,
                                  plainCell(grid.growths[player]), plainCell(batch->size()),
                                  plainCell(batch->cappedCount()), measuredCell(waves.mean),
                                  measuredCell(waves.low), measuredCell(waves.high),
                                  measuredCell(minutes.mean), measuredCell(minutes.low),
                                  measuredCell(minutes.high)});
        }
    }
}

bool anyCapped(const SurvivalGrid& grid)
{
    return std::ranges::any_of(grid.cells, [](const std::vector<Survival>& row) {
        return std::ranges::any_of(row, [](const Survival& cell) { return cell.waves.atLeast; });
    });
}

} // namespace

Table variantTable(const SurvivalGrid& grid, std::string title,
                   const std::function<Cell(const Survival&)>& cellOf)
{
    Table table{std::move(title), {grid.plan.heading}};
    for (int player = 0; player < grid.playerCount(); ++player) {
        table.columns.push_back(grid.playerLabel(player));
    }
    for (int variant = 0; variant < grid.variantCount(); ++variant) {
        std::vector<Cell>& row = table.rows.emplace_back();
        row.emplace_back(grid.plan.variants[variant].title());
        for (const Survival& survival : grid.cells[variant]) {
            row.push_back(cellOf(survival));
        }
    }
    return table;
}

Table wavesTable(const SurvivalGrid& grid)
{
    Table table = variantTable(grid, "Waves survived", &Survival::wavesCell);
    if (const std::optional<int> half = halfSkillPlayer(grid)) {
        table.columns.push_back(fmt::format("{} ÷ {}", plainNumber(grid.growths.back()),
                                            plainNumber(grid.growths[*half])));
        for (int variant = 0; variant < grid.variantCount(); ++variant) {
            const Doubling doubling = doublingOf(grid, variant);
            table.rows[variant].emplace_back(doubling.text(), doubling.ratio);
        }
    }
    return table;
}

Table minutesTable(const SurvivalGrid& grid)
{
    return variantTable(grid, "Run length (minutes)", &Survival::minutesCell);
}

Chart chartBySkill(const SurvivalGrid& grid)
{
    Chart chart = emptyChart(grid, {"Player's growth", "F/min"});
    for (int variant = 0; variant < grid.variantCount(); ++variant) {
        ChartSeries series{grid.plan.variants[variant].title(), Mark::Line, variant};
        for (int player = 0; player < grid.playerCount(); ++player) {
            series.points.push_back(
                meanPoint(grid.growths[player], grid.cells[variant][player].waves));
        }
        chart.series.push_back(std::move(series));
    }
    return chart;
}

Chart chartByDial(const SurvivalGrid& grid, const Axis& dial)
{
    return chartOfPlayers(grid, dial, Mark::Line);
}

Chart chartByVariant(const SurvivalGrid& grid, Mark mark)
{
    Axis variants{grid.plan.heading};
    for (const Variant& variant : grid.plan.variants) {
        variants.categories.push_back(variant.title());
    }
    return chartOfPlayers(grid, std::move(variants), mark);
}

std::string changeFinding(const SurvivalGrid& grid, int fromVariant, int toVariant, int player,
                          int comparisons)
{
    return fmt::format(
        "On {}, {} survives {} with {}. With {} she {}.", grid.condition.label(),
        grid.playerInWords(player), meanInWords(grid.cells[fromVariant][player].waves, "waves"),
        grid.plan.variants[fromVariant].label, grid.plan.variants[toVariant].label,
        lastsInWords(grid.change(fromVariant, toVariant, player, comparisons), "waves"));
}

std::string doublingFinding(const SurvivalGrid& grid, int fromVariant, int toVariant)
{
    return fmt::format("On {}, the gain from {} is {} with {}, and {} with {}.",
                       grid.condition.label(), doublingInWords(grid),
                       doublingOf(grid, fromVariant).text(), grid.plan.variants[fromVariant].label,
                       doublingOf(grid, toVariant).text(), grid.plan.variants[toVariant].label);
}

std::string proportionFinding(const SurvivalGrid& grid)
{
    std::optional<int> nearest;
    int cutShort = 0;
    const auto missBy = [&](int variant) { return std::abs(doublingOf(grid, variant).ratio - 2); };
    for (int variant = 0; variant < grid.variantCount(); ++variant) {
        cutShort += grid.cells[variant].back().waves.atLeast ? 1 : 0;
        if (!std::isnan(missBy(variant)) && (!nearest || missBy(variant) < missBy(*nearest))) {
            nearest = variant;
        }
    }
    if (!nearest) {
        return fmt::format("On {}, the gain from {} cannot be measured under any variant.{}",
                           grid.condition.label(), doublingInWords(grid),
                           cutShort > 0 ? " Raise sim.maxWaves: the cap hides it." : "");
    }
    std::string text =
        fmt::format("On {}, {} comes nearest to doubling survival with {}: {}.",
                    grid.condition.label(), doublingInWords(grid),
                    grid.plan.variants[*nearest].label, doublingOf(grid, *nearest).text());
    if (cutShort > 0) {
        text += fmt::format(" The cap cuts the better player short under {} of the {} variants, so "
                            "their order is not certain.",
                            cutShort, grid.variantCount());
    }
    return text;
}

void addSheetAndCaveats(StudyResult& result, const std::vector<SurvivalGrid>& grids)
{
    Table sheet{"Survival",
                {"preset", "interval", "variant", "growth", "seeds", "capped", "waves", "wavesLow",
                 "wavesHigh", "minutes", "minutesLow", "minutesHigh"}};
    for (const SurvivalGrid& grid : grids) {
        addSheetRows(sheet, grid);
    }
    result.sheets.push_back(std::move(sheet));

    if (std::ranges::any_of(grids, anyCapped)) {
        result.caveats.emplace_back(
            "A run that reaches the cap counts as ending there. \"≥\" marks a mean with such runs "
            "in it, and \"+\" one in which no run was lost. Raise sim.maxWaves to see further.");
    }
    if (std::ranges::any_of(
            grids, [](const SurvivalGrid& grid) { return grid.growths != grid.plan.growths; })) {
        result.caveats.emplace_back(
            "The ladder of players belongs to 60 s waves. At another time between waves it is "
            "scaled, so that each player gains the same F in a wave.");
    }
}

} // namespace soundcheck
