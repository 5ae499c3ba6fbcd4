#include "model/base/text.h"
#include "model/lab/experiments/varied_knobs.h"
#include "model/lab/observations.h"
#include "model/lab/wording.h"
#include "model/report/cells.h"
#include "model/report/chart_parts.h"
#include "model/report/column_names.h"
#include "model/report/experiments/experiment_parts.h"
#include "model/report/experiments/experiment_reports.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// A step is called a cliff if it is this many times as steep as the steps beside it, and steeper
/// than their intervals allow them to be.
constexpr double cliffRatio = 3;

using Summaries = std::vector<Summary>; ///< By cell.

Summaries summariesOf(const Sweep& sweep, const Readout& readout)
{
    Summaries summaries;
    summaries.reserve(sweep.cells.size());
    for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
        summaries.push_back(sweep.summaryAt(cell, readout));
    }
    return summaries;
}

Difference between(const Sweep& sweep, const Readout& readout, std::size_t from, std::size_t to,
                   std::size_t choices)
{
    if (sweep.cells[from].runs.empty() || sweep.cells[to].runs.empty()) {
        return {};
    }
    return differenceBetween(sweep.testbed.observed(readout, sweep.cells[from].runs),
                             sweep.testbed.observed(readout, sweep.cells[to].runs),
                             static_cast<double>(choices));
}

bool isCliff(const KnobRange& range, const std::vector<Difference>& steps, std::size_t step)
{
    if (step == 0 || step + 1 == steps.size() || !isClear(steps[step])) {
        return false;
    }
    const auto slope = [&](std::size_t at, double change) {
        return std::abs(change) /
               (std::get<double>(range.values[at + 1]) - std::get<double>(range.values[at]));
    };
    const Difference& own = steps[step];
    const double gentlest = std::min(slope(step, own.low), slope(step, own.high));
    return std::ranges::all_of(std::array{step - 1, step + 1}, [&](std::size_t beside) {
        const Difference& other = steps[beside];
        const double steepest = other.verdict == Verdict::Identical
                                    ? 0
                                    : std::max(slope(beside, other.low), slope(beside, other.high));
        return slope(step, own.mean) > cliffRatio * slope(beside, other.mean) &&
               gentlest > steepest;
    });
}

/// Where a curve jumps, and where it is exactly flat.
std::vector<std::string> shapeOfCurve(const Sweep& sweep, const Readout& readout)
{
    const KnobRange& range = sweep.ranges.front();
    const Knob knob = variedKnob(sweep.testbed.registry(), range);
    if (knob.control != Control::Slider || !std::ranges::is_sorted(range.values)) {
        return {};
    }
    const std::size_t count = range.values.size() - 1;
    std::vector<Difference> steps;
    steps.reserve(count);
    for (std::size_t step = 0; step < count; ++step) {
        steps.push_back(between(sweep, readout, step, step + 1, count));
    }
    const auto span = [&](std::size_t first, std::size_t last) {
        return spanText(knob, std::get<double>(range.values[first]),
                        std::get<double>(range.values[last]));
    };
    std::vector<std::string> cliffs;
    std::vector<std::string> flats;
    for (std::size_t step = 0; step < count; ++step) {
        if (isCliff(range, steps, step)) {
            cliffs.push_back(fmt::format("{} ({})", span(step, step + 1), meanText(steps[step])));
        }
        const auto isFlat = [&](std::size_t at) {
            return steps[at].verdict == Verdict::Identical && steps[at].pairs > 0;
        };
        if (const std::size_t first = step; isFlat(step)) {
            while (step + 1 < count && isFlat(step + 1)) {
                ++step;
            }
            flats.push_back(span(first, step + 1));
        }
    }
    std::vector<std::string> sentences;
    if (!cliffs.empty()) {
        sentences.push_back(fmt::format("It jumps from {}.", listInWords(cliffs)));
    }
    if (!flats.empty()) {
        sentences.push_back(fmt::format("No run changes from {}.", listInWords(flats, "or")));
    }
    return sentences;
}

std::string whyFlat(const Sweep& sweep, const Readout& readout, std::size_t first, std::size_t last)
{
    const Testbed& testbed = sweep.testbed;
    if (testbed.cappedIn(readout, sweep.cells[first].runs) >= testbed.scenario().seeds.size()) {
        return "The runs reach the cap. Try a weaker player or a higher cap.";
    }
    return testbed.model().whyIdentical(testbed.knobsFor(sweep.cells[first].set, readout.player),
                                        testbed.knobsFor(sweep.cells[last].set, readout.player));
}

std::string findingOn(const Sweep& sweep, const Readout& readout, const Summaries& summaries)
{
    const MetricInfo info = sweep.testbed.infoOf(readout);
    std::vector<std::size_t> known;
    for (std::size_t cell = 0; cell < summaries.size(); ++cell) {
        if (summaries[cell].count > 0) {
            known.push_back(cell);
        }
    }
    if (known.empty()) {
        return fmt::format("{} has no value in any run\n{}", info.label,
                           seedsAndModel(sweep.testbed, sweep.failures));
    }
    const auto [lowest, highest] =
        std::ranges::minmax(known, {}, [&](std::size_t cell) { return summaries[cell].mean; });
    const std::string top = meanText(summaries[highest], info.unit);
    std::vector<std::string> details;
    std::string headline;
    if (summaries[lowest].mean == summaries[highest].mean) {
        headline =
            fmt::format("{} is {}{}", info.label, top, known.size() > 1 ? " throughout" : "");
        details.push_back(whyFlat(sweep, readout, known.front(), known.back()));
    } else {
        headline =
            fmt::format("{} runs from {} to {}", info.label, meanText(summaries[lowest]), top);
        details.push_back(fmt::format("Lowest at {}. Highest at {}.", sweep.nameOf(lowest),
                                      sweep.nameOf(highest)));
        const auto isCapped = [&](std::size_t cell) {
            return sweep.testbed.cappedIn(readout, sweep.cells[cell].runs) > 0;
        };
        if (const auto capped = std::ranges::count_if(known, isCapped);
            capped > 0 && info.censored) {
            details.push_back(fmt::format(
                "The cap cuts runs short in {} of the {}{}, so those figures hold only within it.",
                capped, counted(std::ssize(known), "setting"),
                isCapped(lowest) ? ", the lowest among them" : ""));
        }
        // The two were picked from all the pairs, and the verdict allows for that.
        const std::size_t pairs = known.size() * (known.size() - 1) / 2;
        if (between(sweep, readout, lowest, highest, pairs).verdict == Verdict::Unclear) {
            details.emplace_back("The luck of the seeds could give that much: try more seeds.");
        } else if (sweep.ranges.size() == 1 && sweep.sheet.empty()) {
            std::ranges::move(shapeOfCurve(sweep, readout), std::back_inserter(details));
        }
    }
    std::erase(details, "");
    details.push_back(seedsAndModel(sweep.testbed, sweep.failures));
    return fmt::format("{}\n{}", headline, join(details, " "));
}

/// A toggle reads "on" or "off", as on the charts. The sheet keeps true and false for scripts.
Cell shownCell(const KnobValue& value)
{
    return std::holds_alternative<bool>(value) ? Cell(valueWithUnit({}, value)) : typedCell(value);
}

std::vector<Cell> valueCells(const Sweep& sweep, std::size_t cell, Cell (*cellOf)(const KnobValue&))
{
    std::vector<Cell> cells;
    const KnobValues settings = settingsOfCell(sweep.ranges, cell);
    cells.reserve(sweep.ranges.size());
    for (const KnobRange& range : sweep.ranges) {
        cells.push_back(cellOf(settings.at(range.id)));
    }
    return cells;
}

Table resultsTable(const Sweep& sweep, const std::vector<Readout>& readouts,
                   const std::vector<Summaries>& summaries)
{
    const Testbed& testbed = sweep.testbed;
    Table table{axisFor(testbed.description().metrics[readouts.front().metric]).title()};
    for (const KnobRange& range : sweep.ranges) {
        const Knob knob = variedKnob(testbed.registry(), range);
        table.columns.push_back(Axis{knob.label, knob.unit}.title());
    }
    for (const Readout& readout : readouts) {
        const std::string name = readout.over ? "Gap, " + playerKey(testbed, readout)
                                              : capitalised(playerKey(testbed, readout));
        table.columns.insert(table.columns.end(),
                             {readouts.size() == 1 ? "Mean" : name, "95% interval"});
    }
    for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
        std::vector<Cell>& row = table.rows.emplace_back(valueCells(sweep, cell, shownCell));
        for (const Summaries& column : summaries) {
            row.emplace_back(meanText(column[cell]), column[cell].mean);
            row.emplace_back(intervalText(column[cell]));
        }
    }
    return table;
}

/// A row for each cell and each player or gap, with every metric.
Table cellSheet(const Sweep& sweep)
{
    const Testbed& testbed = sweep.testbed;
    const std::vector<MetricInfo>& metrics = testbed.description().metrics;
    std::vector<std::string> measured{"player", "seeds", "capped"};
    for (const std::string& id : columnsApart(idsOf(metrics), measured, "metric.")) {
        addColumnsApart(measured, {id, id + " low", id + " high"}, "metric.");
    }
    Table sheet{"Cells", columnsApart(idsOf(sweep.ranges), measured, "knob.")};
    sheet.columns.insert(sheet.columns.end(), measured.begin(), measured.end());
    for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
        const VariationRuns& runs = sweep.cells[cell].runs;
        for (Readout readout : testbed.readouts(0)) {
            std::vector<Cell>& row = sheet.rows.emplace_back(valueCells(sweep, cell, typedCell));
            row.emplace_back(playerKey(testbed, readout));
            row.push_back(figureCell(runs.empty() ? 0 : runs[readout.player]->size()));
            row.push_back(figureCell(runs.empty() ? 0 : runs[readout.player]->cappedCount()));
            for (; readout.metric < std::ssize(metrics); ++readout.metric) {
                const Summary summary = sweep.summaryAt(cell, readout);
                // A sheet holds only the number, and a large sweep has millions of them.
                row.insert(row.end(), {{"", summary.mean}, {"", summary.low}, {"", summary.high}});
            }
        }
    }
    return sheet;
}

/// Chosen settings lie on no axis, so each has a bar.
Chart settingsChart(const Sweep& sweep, const Readout& readout, const Summaries& summaries)
{
    constexpr std::size_t mostBars = 24;
    const MetricInfo info = sweep.testbed.infoOf(readout);
    Chart chart{.title = info.label, .x = axisFor(info)};
    ChartSeries bars{.name = info.label, .mark = Mark::Bars, .colour = 0, .inLegend = false};
    for (std::size_t cell = 0; cell < std::min(summaries.size(), mostBars); ++cell) {
        chart.y.categories.push_back(fmt::format("Setting {}", cell + 1));
        ChartPoint& bar =
            bars.points.emplace_back(pointFor(static_cast<double>(cell), summaries[cell]));
        std::swap(bar.x, bar.y);
        bar.note = sweep.nameOf(cell);
    }
    chart.series = {std::move(bars)};
    return chart;
}

std::vector<std::string> caveatsOn(const Sweep& sweep, const Readout& readout)
{
    std::vector<std::string> caveats{
        "The highest of many cells owes something to luck: compare it on more seeds."};
    if (sweep.testbed.description().deterministic) {
        caveats.front().insert(0, "Every cell plays the same seeds, so cells differ more surely "
                                  "than their own 95% intervals suggest. ");
    }
    const auto capped = std::ranges::count_if(sweep.cells, [&](const SweepCell& cell) {
        return !cell.runs.empty() && sweep.testbed.cappedIn(readout, cell.runs) > 0;
    });
    if (capped > 0) {
        caveats.push_back(fmt::format("Some runs reached the cap in {} of {}. A mean there is a "
                                      "lower bound, and a gap holds only within the cap.",
                                      roundedNumber(static_cast<double>(capped)),
                                      counted(std::ssize(sweep.cells), "cell")));
    }
    return caveats;
}

} // namespace

Report sweepReport(const Sweep& sweep, const SweepView& view, CellSheet sheet)
{
    const Testbed& testbed = sweep.testbed;
    std::vector<std::string> knobs;
    knobs.reserve(sweep.ranges.size());
    for (const KnobRange& range : sweep.ranges) {
        knobs.push_back(inSentence(variedKnob(testbed.registry(), range).label));
    }
    Report report{
        fmt::format("Sweep of {} on {}", listInWords(knobs), testbed.presets().front().name)};

    const std::vector<Readout> readouts = testbed.readouts(view.metric);
    std::vector<Summaries> summaries;
    summaries.reserve(readouts.size());
    for (const Readout& readout : readouts) {
        summaries.push_back(summariesOf(sweep, readout));
    }
    report.findings.push_back(findingOn(sweep, readouts.back(), summaries.back()));

    Section pictures;
    const bool isGrid = sweep.sheet.empty();
    std::ranges::move(isGrid ? sweepCharts(sweep, view)
                             : std::vector{settingsChart(sweep, readouts.back(), summaries.back())},
                      std::back_inserter(pictures.blocks));
    report.sections.push_back(std::move(pictures));
    report.sections.push_back({"Every cell", {resultsTable(sweep, readouts, summaries)}});
    if (sheet == CellSheet::Wanted) {
        report.sheets.push_back(cellSheet(sweep));
    }
    std::vector<std::string> caveats = caveatsOn(sweep, readouts.back());
    if (isGrid && !view.slice && sliceCount(sweep) > mostSlicesDrawn) {
        caveats.push_back(fmt::format("The first {} of {} are drawn. The table has them all.",
                                      mostSlicesDrawn, counted(sliceCount(sweep), "slice")));
    }
    const std::vector<std::string> options =
        isGrid ? commandOptions("sweep", testbed, sweep.ranges, view.metric)
               : commandOptions("sweep --plan " + shellWord(shareablePath(sweep.sheet)), testbed,
                                {}, view.metric);
    addSmallPrint(report, testbed, {options, std::move(caveats), sweep.failures});
    return report;
}

Table sweepRunSheet(const Sweep& sweep, const std::function<void(Table&)>& takeRows)
{
    const ModelDescription& model = sweep.testbed.description();
    std::vector<std::string> measured{"player", "seed", "capped"};
    addColumnsApart(measured, idsOf(model.metrics), "metric.");
    Table sheet{"Runs", columnsApart(idsOf(sweep.ranges), measured, "knob.")};
    sheet.columns.insert(sheet.columns.end(), measured.begin(), measured.end());
    for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
        const std::vector<Cell> setting = valueCells(sweep, cell, typedCell);
        auto player = sweep.testbed.players().begin();
        for (const BatchPtr& batch : sweep.cells[cell].runs) {
            for (int run = 0; run < batch->size(); ++run) {
                std::vector<Cell>& row = sheet.rows.emplace_back(setting);
                row.insert(row.end(), {player->id, seedCell(batch->seeds.at(run)),
                                       batch->capped[run] != 0 ? "true" : "false"});
                for (int metric = 0; metric < batch->metricCount; ++metric) {
                    const std::string* text = categoryOf(*batch, run, model, metric);
                    row.push_back(text != nullptr ? Cell(*text)
                                                  : figureCell(batch->value(run, metric)));
                }
            }
            ++player;
            if (takeRows) {
                takeRows(sheet);
            }
        }
    }
    return sheet;
}

} // namespace soundcheck
