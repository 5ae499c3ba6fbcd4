#include "model/report/comparison_sheets.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/finding.h"
#include "model/lab/running/failures.h"
#include "model/report/cells.h"
#include "model/report/column_names.h"
#include "model/report/text/text_renderer.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using Row = std::vector<Cell>;

Cell truth(bool value)
{
    return value ? "true" : "false";
}

const std::vector<std::string> estimateColumns{"runs",
                                               "missing",
                                               "mean",
                                               "low",
                                               "high",
                                               "median",
                                               "sd",
                                               "at least",
                                               "difference",
                                               "difference low",
                                               "difference high",
                                               "verdict"};

Row withEstimate(Row row, const Summary& summary, const Difference* difference)
{
    row.insert(row.end(),
               {figureCell(summary.count), figureCell(summary.absent), figureCell(summary.mean),
                figureCell(summary.low), figureCell(summary.high), figureCell(summary.median),
                figureCell(summary.sd), truth(summary.atLeast)});
    if (difference) {
        row.insert(row.end(), {figureCell(difference->mean), figureCell(difference->low),
                               figureCell(difference->high), verdictText(*difference)});
    }
    return row;
}

Table estimateTable(std::string title, std::vector<std::string> columns)
{
    columns.insert(columns.end(), estimateColumns.begin(), estimateColumns.end());
    return {std::move(title), std::move(columns)};
}

Table summarySheet(const Comparison& comparison)
{
    Table table = estimateTable("Summary", {"metric", "unit", "player", "preset"});
    for (std::size_t metric = 0; metric < comparison.model.metrics.size(); ++metric) {
        const MetricInfo& info = comparison.model.metrics[metric];
        for (std::size_t player = 0; player < comparison.players.size(); ++player) {
            for (std::size_t preset = 0; preset < comparison.presets.size(); ++preset) {
                const Outcome& outcome = comparison.outcomes[player][preset];
                const auto add = [&](const std::string& id, const Summary& summary,
                                     const Difference* change) {
                    table.rows.push_back(withEstimate({id, info.unit, comparison.players[player].id,
                                                       comparison.presets[preset].name},
                                                      summary, change));
                };
                if (info.kind != MetricKind::Category) {
                    add(info.id, outcome.summaries[metric],
                        outcome.differences.empty() ? nullptr : &outcome.differences[metric]);
                    continue;
                }
                for (const CategoryShare& share : outcome.shares.at(static_cast<int>(metric))) {
                    add(info.id + "=" + share.value, share.summary,
                        preset == 0 ? nullptr : &share.change);
                }
            }
        }
    }
    return table;
}

Table gapSheet(const Comparison& comparison)
{
    Table table = estimateTable("Skill gaps", {"player", "preset"});
    for (const SkillGap& gap : comparison.gaps) {
        table.rows.push_back(
            withEstimate({comparison.players[gap.player].id, comparison.presets[gap.preset].name},
                         gap.gap, gap.preset > 0 ? &gap.change : nullptr));
    }
    return table;
}

/// Every knob that the model reads, as it was run, those that differ first.
Table knobSheet(const Comparison& comparison)
{
    const Registry& registry = *comparison.model.registry;
    Table table{"Knobs", {"knob", "label", "unit", "differs", "default"}};
    std::vector<std::string> headings;
    std::vector<KnobValues> sets;
    for (std::size_t player = 0; player < comparison.players.size(); ++player) {
        for (std::size_t preset = 0; preset < comparison.presets.size(); ++preset) {
            const std::string& name = comparison.presets[preset].name;
            headings.push_back(comparison.players.size() == 1
                                   ? name
                                   : fmt::format("{}, {}", name, comparison.players[player].id));
            sets.push_back(comparison.outcomes[player][preset].spec.knobs);
        }
    }
    addColumnsApart(table.columns, std::move(headings), "preset.");
    const std::vector<const Knob*> differing = registry.differing(sets);
    std::ptrdiff_t differingRows = 0;
    for (const Knob* each : registry.knobsAndCurves()) {
        const Knob& knob = *each;
        const auto isSet = [&](const KnobValues& values) { return values.contains(knob.id); };
        if (!knob.isReadBy(comparison.model.id) || knob.role == Role::Display ||
            (knob.control == Control::Curve && std::ranges::none_of(sets, isSet))) {
            continue;
        }
        const bool differs = std::ranges::find(differing, &knob) != differing.end();
        Row row{knob.id, knob.label, knob.unit, truth(differs), typedCell(knob.defaultValue)};
        for (const KnobValues& values : sets) {
            row.push_back(typedCell(registry.valueIn(values, knob.id)));
        }
        table.rows.insert(differs ? table.rows.begin() + differingRows++ : table.rows.end(),
                          std::move(row));
    }
    return table;
}

Row runRow(const Comparison& comparison, std::size_t preset, std::size_t player, int run)
{
    const Batch& batch = *comparison.outcomes[player][preset].batch;
    const std::optional<bool> lost = wasLost(batch, run, comparison.model);
    Row row;
    row.reserve(4 + batch.metricCount);
    row.insert(row.end(), {comparison.presets[preset].name, comparison.players[player].id,
                           seedCell(batch.seeds.at(run)),
                           lost && failureOf(batch, run) == nullptr ? truth(*lost) : Cell()});
    for (int metric = 0; metric < batch.metricCount; ++metric) {
        const std::string* text = categoryOf(batch, run, comparison.model, metric);
        row.push_back(text != nullptr ? Cell(*text) : figureCell(batch.value(run, metric)));
    }
    return row;
}

/// `afterRow` may take rows out of the table as it grows.
Table runSheet(const Comparison& comparison, const std::stop_token& stop,
               const std::function<void(Table&)>& afterRow = {})
{
    Table table{"Runs", {"preset", "player", "seed", "lost"}};
    addColumnsApart(table.columns, idsOf(comparison.model.metrics), "metric.");
    for (std::size_t preset = 0; preset < comparison.presets.size(); ++preset) {
        for (std::size_t player = 0; player < comparison.players.size(); ++player) {
            const Batch& batch = *comparison.outcomes[player][preset].batch;
            for (int run = 0; run < batch.size(); ++run) {
                if (stop.stop_requested()) {
                    throw Cancelled();
                }
                table.rows.push_back(runRow(comparison, preset, player, run));
                if (afterRow) {
                    afterRow(table);
                }
            }
        }
    }
    return table;
}

} // namespace

void writeRunsCsv(const Comparison& comparison, const std::function<void(std::string_view)>& write)
{
    constexpr std::size_t rowsAtOnce = 1000;
    std::size_t headerWritten = 0;
    const auto writeRows = [&](Table& table) {
        write(std::string_view(renderCsv(table)).substr(headerWritten));
        table.rows.clear();
        headerWritten = renderCsv(table).size();
    };
    Table rest = runSheet(comparison, {}, [&](Table& table) {
        if (table.rows.size() == rowsAtOnce) {
            writeRows(table);
        }
    });
    writeRows(rest);
}

std::vector<Table> comparisonSheets(const Comparison& comparison, std::stop_token stop)
{
    std::vector<Table> sheets{summarySheet(comparison)};
    if (!comparison.gaps.empty()) {
        sheets.push_back(gapSheet(comparison));
    }
    sheets.push_back(knobSheet(comparison));
    sheets.push_back(runSheet(comparison, stop));
    return sheets;
}

} // namespace soundcheck
