#include "model/report/questions/selection_report.h"

#include "model/report/cells.h"
#include "model/report/chart_parts.h"
#include "model/report/comparison_charts.h"
#include "model/report/comparison_sheets.h"
#include "model/report/failure_section.h"
#include "model/report/questions/question_parts.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

void addSelectedRows(Table& table, const Comparison& part, int metric)
{
    for (std::size_t player = 0; player < part.players.size(); ++player) {
        for (std::size_t preset = 0; preset < part.presets.size(); ++preset) {
            const Outcome& outcome = part.outcomes[player][preset];
            const Summary& summary = outcome.summaries[metric];
            const std::string unit = summary.toPercent > 0 ? "" : part.model.metrics[metric].unit;
            table.rows.push_back({Axis{part.labelOf(metric), unit}.title(),
                                  part.players[player].id,
                                  part.presets[preset].name,
                                  figureCell(outcome.batch->size()),
                                  {meanText(summary), summary.mean},
                                  intervalText(summary),
                                  figureCell(summary.absent)});
        }
    }
}

} // namespace

Table selectionTable(const Selection& selection)
{
    const Comparison& part = selection.part;
    Table table{"The runs that meet the filter",
                {"Metric", "Player", "Preset", "Runs", "Mean", "95% interval", "Missing"}};
    addSelectedRows(table, part, part.headline);
    for (int metric = 0; metric < std::ssize(part.model.metrics); ++metric) {
        if (metric != part.headline && !part.model.metrics[metric].advanced) {
            addSelectedRows(table, part, metric);
        }
    }
    return table;
}

Report selectionReport(const Selection& selection, bool withSheets)
{
    const Comparison& whole = *selection.whole;
    Report report{"Filtered runs", {fmt::format("{}\n{}", selection.sentence(), whyNoVerdict)}};
    Section& section = report.sections.emplace_back(Section{"", {selectionTable(selection)}});
    if (selection.count() > 0) {
        section.blocks.emplace_back(spreadChart(selection.part, whole.headline));
    }
    if (withSheets) {
        report.sheets = {selectionTable(selection), comparisonSheets(selection.part).back()};
    }
    Coverage coverage{whole, selection.where, failuresOf(whole)};
    coverage.plan.scenario.seeds.count = whole.seedCount();
    addSmallPrint(report, coverage, "report --metric " + shellWord(whole.headlineInfo().id), {});
    return report;
}

} // namespace soundcheck
