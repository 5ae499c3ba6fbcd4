#include "model/games/coven_rush/studies/bots/grid_parts.h"

#include "model/base/text.h"
#include "model/games/coven_rush/full/bots/bot.h"
#include "model/games/coven_rush/full/engine/metrics.h"
#include "model/games/coven_rush/studies/states/pool_report.h"
#include "model/report/chart_parts.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck::bots {
namespace {

std::vector<std::string> labelsOf(const std::vector<NamedKnobs>& choices)
{
    std::vector<std::string> labels;
    std::ranges::transform(choices, std::back_inserter(labels), &NamedKnobs::label);
    return labels;
}

/// The longest that any run kept of a series.
Series longestOf(const CellRuns& runs, std::string_view series)
{
    const int index = runs.model->seriesIndex(series);
    Series longest;
    for (const RunDetail& detail : runs.batch->details) {
        if (!detail.series.empty() && detail.series[index].values.size() > longest.values.size()) {
            longest = detail.series[index];
        }
    }
    return longest;
}

} // namespace

GridColumn withInterval(const RunGrid& grid, std::string heading, std::string metric)
{
    return {std::move(heading), [&grid, metric = std::move(metric)](int rule, int player) {
                return meanCell(grid.at(rule, player).summary(metric));
            }};
}

GridColumn meanOf(const RunGrid& grid, std::string heading, std::string metric)
{
    return {std::move(heading), [&grid, metric = std::move(metric)](int rule, int player) {
                const double mean = grid.at(rule, player).mean(metric);
                return std::isnan(mean) ? Cell(noValue) : Cell(fixedNumber(mean, 1), mean);
            }};
}

GridColumn firstTime(const RunGrid& grid, std::string heading, std::string metric)
{
    return {std::move(heading), [&grid, metric = std::move(metric)](int rule, int player) {
                const Summary summary = grid.at(rule, player).summary(metric);
                if (summary.count == 0) {
                    return Cell("never");
                }
                if (std::isnan(summary.median)) {
                    return Cell(fmt::format("never in {} of {}", summary.absent,
                                            summary.absent + summary.count));
                }
                std::string text = fixedNumber(summary.median, 1);
                if (summary.absent > 0) {
                    text += fmt::format(" ({} never)", summary.absent);
                }
                return Cell(text, summary.median);
            }};
}

GridColumn changeIn(const RunGrid& grid, std::string heading, std::string metric)
{
    return {std::move(heading), [&grid, metric = std::move(metric)](int rule, int player) {
                return rule == 0 ? Cell(noValue)
                                 : changeCell(
                                       grid.at(rule, player)
                                           .over(grid.at(0, player), metric, grid.ruleCount() - 1));
            }};
}

GridColumn meanAt(const RunGrid& grid, std::string heading, std::string series, double x)
{
    return {std::move(heading), [&grid, series = std::move(series), x](int rule, int player) {
                return measuredCell(summarise(grid.at(rule, player).valuesAt(series, x)).mean);
            }};
}

GridColumn runsLost(const RunGrid& grid)
{
    return {"Runs lost", [&grid](int rule, int player) {
                const CellRuns& runs = grid.at(rule, player);
                return Cell(fmt::format("{} of {}", runs.lost(), runs.batch->size()), runs.lost());
            }};
}

GridColumn skillGaps(const RunGrid& grid)
{
    return {"Skill gap (minutes)", [&grid](int rule, int player) {
                return player == 0 ? Cell(noValue) : changeCell(gapOf(grid, rule, player).size());
            }};
}

Table gridTable(const RunGrid& grid, std::string_view title, const std::vector<GridColumn>& columns,
                const std::string& rulesHeading)
{
    std::vector<GridColumn> all;
    if (grid.ruleCount() > 1 || grid.name.empty()) {
        all.push_back({rulesHeading, [&](int rule, int) { return grid.rules[rule].label; }});
    }
    if (grid.playerCount() > 1) {
        all.push_back({"Bot", [&](int, int player) { return grid.players[player].label; }});
    }
    all.insert(all.end(), columns.begin(), columns.end());

    Table table{titled(grid, title)};
    std::ranges::transform(all, std::back_inserter(table.columns), &GridColumn::heading);
    for (int rule = 0; rule < grid.ruleCount(); ++rule) {
        for (int player = 0; player < grid.playerCount(); ++player) {
            std::ranges::transform(
                all, std::back_inserter(table.rows.emplace_back()),
                [&](const GridColumn& column) { return column.cellOf(rule, player); });
        }
    }
    return table;
}

Chart barChart(const RunGrid& grid, std::string_view metric, const std::string& rulesHeading)
{
    const ModelDescription& model = *grid.cells.front().model;
    const MetricInfo& info = model.metrics[model.metricIndex(metric)];
    Chart chart{titled(grid, info.label), {"Bot"}, axisFor(info)};
    chart.y.min = 0;
    if (grid.ruleCount() == 1) {
        chart.x.categories = labelsOf(grid.players);
        ChartSeries bars{.name = info.label, .mark = Mark::Bars, .colour = 0, .inLegend = false};
        for (int player = 0; player < grid.playerCount(); ++player) {
            bars.points.push_back(pointFor(player, grid.at(0, player).summary(metric)));
        }
        chart.series = {bars};
        return chart;
    }
    chart.x = {.name = rulesHeading, .categories = labelsOf(grid.rules)};
    for (int player = 0; player < grid.playerCount(); ++player) {
        ChartSeries bars{grid.players[player].label, Mark::Bars, player};
        for (int rule = 0; rule < grid.ruleCount(); ++rule) {
            bars.points.push_back(pointFor(rule, grid.at(rule, player).summary(metric)));
        }
        chart.series.push_back(std::move(bars));
    }
    return chart;
}

ChartSeries meanLine(const CellRuns& runs, std::string_view series, double ifLost)
{
    constexpr std::size_t mostPoints = 120;
    const Series longest = longestOf(runs, series);
    const std::size_t stride = longest.values.size() / mostPoints + 1;
    ChartSeries line;
    for (std::size_t place = 0; place < longest.values.size(); place += stride) {
        const Summary summary = summarise(runs.valuesAt(series, longest.xAt(place), ifLost));
        if (summary.count >= summary.absent) {
            line.points.push_back({longest.xAt(place), summary.mean});
        }
    }
    return line;
}

Chart linesByPlayer(const RunGrid& grid, int rule, std::string_view series, double ifLost)
{
    const ModelDescription& model = *grid.cells.front().model;
    const SeriesInfo& info = model.series[model.seriesIndex(series)];
    Chart chart{titled(grid, info.label),
                info.axis == SeriesAxis::Wave ? Axis{"Wave"} : Axis{"Time", "minutes"},
                {.name = info.label, .unit = info.unit, .min = 0}};
    for (int player = 0; player < grid.playerCount(); ++player) {
        ChartSeries line = meanLine(grid.at(rule, player), series, ifLost);
        line.name = grid.players[player].label;
        line.colour = player;
        chart.series.push_back(std::move(line));
    }
    return chart;
}

Chart timeChart(const RunGrid& grid, int rule)
{
    Chart chart{titled(grid, "Where her time went"),
                {.name = "Pursuit", .categories = full::pursuitNames()},
                {.name = "Bot", .categories = labelsOf(grid.players)}};
    HeatMap shares{{"Share of the run", "%"}};
    for (int player = 0; player < grid.playerCount(); ++player) {
        std::vector<double>& row = shares.rows.emplace_back();
        for (int pursuit = 0; pursuit < full::pursuitCount; ++pursuit) {
            row.push_back(std::round(grid.at(rule, player).mean(full::pursuitMetric(pursuit))));
        }
    }
    chart.heatMap = std::move(shares);
    return chart;
}

std::string titled(const RunGrid& grid, std::string_view title)
{
    return grid.name.empty() ? std::string(title) : fmt::format("{} on {}", title, grid.name);
}

std::string moveInWords(const CellRuns& before, const CellRuns& after, std::string_view metric,
                        int candidates)
{
    return fmt::format("{}, from {} to {}", changeInWords(after.over(before, metric, candidates)),
                       measuredCell(before.mean(metric)).text,
                       measuredCell(after.mean(metric)).text);
}

int longestLived(const RunGrid& grid, int rule, int first)
{
    int best = first;
    for (int player = first; player < grid.playerCount(); ++player) {
        if (grid.at(rule, player).mean("minutes") > grid.at(rule, best).mean("minutes")) {
            best = player;
        }
    }
    return best;
}

void noteConduct(const RunGrid& grid, StudyResult& result)
{
    int troubled = 0;
    int all = 0;
    for (const CellRuns& runs : grid.cells) {
        const std::vector<double> stuck = runs.values("stuck");
        const std::vector<double> dithers = runs.values("dithers");
        for (std::size_t run = 0; run < stuck.size(); ++run) {
            troubled += stuck[run] + dithers[run] > 0 ? 1 : 0;
            ++all;
        }
    }
    if (troubled > 0) {
        result.caveats.push_back(titled(grid, fmt::format("A bot was stuck or dithered in {} of {}",
                                                          troubled, counted(all, "run"))) +
                                 ". The metrics stuck and dithers say which.");
    }
}

} // namespace soundcheck::bots
