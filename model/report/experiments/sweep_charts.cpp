#include "model/report/experiments/sweep_charts.h"

#include "model/base/text.h"
#include "model/lab/experiments/varied_knobs.h"
#include "model/report/chart_parts.h"
#include "model/report/experiments/experiment_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soundcheck {
namespace {

/// What one chart shows: a curve for each readout, or one readout's heat map of a slice.
struct Picture {
    std::string title;
    std::vector<Readout> readouts;
    int slice = 0;
};

std::size_t cellAt(const Sweep& sweep, std::size_t column, std::size_t row, int slice)
{
    return (column * sweep.ranges[1].values.size() + row) * sliceCount(sweep) + slice;
}

std::vector<Picture> curvePictures(const Sweep& sweep, int metric)
{
    const Testbed& testbed = sweep.testbed;
    std::vector<Picture> pictures(2);
    for (const Readout& readout : testbed.readouts(metric)) {
        pictures[readout.over ? 0 : 1].readouts.push_back(readout);
    }
    std::erase_if(pictures, [](const Picture& picture) { return picture.readouts.empty(); });
    const std::string knob = inSentence(variedKnob(testbed.registry(), sweep.ranges.front()).label);
    for (Picture& picture : pictures) {
        const Readout& first = picture.readouts.front();
        std::string what = testbed.infoOf(first).label;
        if (picture.readouts.size() > 1) {
            const std::string name = axisFor(testbed.description().metrics[metric]).name;
            what = first.over ? fmt::format("Gaps in {}", inSentence(name)) : name;
        }
        picture.title = fmt::format("{}, by {}", what, knob);
    }
    return pictures;
}

std::vector<Picture> picturesOf(const Sweep& sweep, const SweepView& view)
{
    if (sweep.ranges.size() == 1) {
        return curvePictures(sweep, view.metric);
    }
    std::vector<Readout> readouts = sweep.testbed.readouts(view.metric);
    std::ranges::reverse(readouts);
    std::vector<int> slices(view.slice ? 1 : std::min(sliceCount(sweep), mostSlicesDrawn));
    std::iota(slices.begin(), slices.end(), view.slice.value_or(0));
    if (slices.size() > 1) {
        readouts.resize(1);
    }
    std::vector<Picture> pictures;
    for (const int slice : slices) {
        const std::string name = sliceName(sweep, slice);
        for (const Readout& readout : readouts) {
            const std::string label = sweep.testbed.infoOf(readout).label;
            pictures.push_back(
                {name.empty() ? label : fmt::format("{}: {}", name, inSentence(label)),
                 {readout},
                 slice});
        }
    }
    return pictures;
}

Axis knobAxis(const Sweep& sweep, std::size_t index, bool asCategories)
{
    const KnobRange& range = sweep.ranges[index];
    const Knob knob = variedKnob(sweep.testbed.registry(), range);
    Axis axis{knob.label, knob.unit};
    for (const KnobValue& value : range.values) {
        if (knob.control != Control::Slider) {
            axis.categories.push_back(valueWithUnit(knob, value));
        } else if (asCategories) {
            axis.categories.push_back(valueText(value));
        }
    }
    return axis;
}

Axis valueAxis(const Sweep& sweep, const Readout& readout)
{
    Axis axis = axisFor(sweep.testbed.description().metrics[readout.metric]);
    if (readout.over) {
        axis.name = readout.metric == 0 ? "Skill gap" : "Gap in " + inSentence(axis.name);
    }
    return axis;
}

std::string noteOn(const Sweep& sweep, std::size_t cell, const Readout& readout)
{
    const SweepCell& each = sweep.cells[cell];
    if (!each.refusal.empty()) {
        return "Cannot be played. " + each.refusal;
    }
    const int capped = sweep.testbed.cappedIn(readout, each.runs);
    return capped > 0 ? counted(capped, "run") + " reached the cap" : "";
}

/// Rings the point at which the knob has the preset's own value.
void markOwnValue(Chart& chart, const Sweep& sweep)
{
    const Testbed& testbed = sweep.testbed;
    const KnobRange& range = sweep.ranges.front();
    if (testbed.registry().find(range.id) == nullptr) {
        return; // The knobs of a wildcard have no one value.
    }
    const KnobValue own = testbed.registry().valueIn(testbed.knobsFor({}, 0), range.id);
    const auto cell = std::ranges::find(range.values, own) - range.values.begin();
    if (cell == std::ssize(range.values) || !chart.x.categories.empty()) {
        return;
    }
    ChartSeries rings{.name = testbed.presets().front().name + " as it is", .mark = Mark::Markers};
    for (const ChartSeries& series : chart.series) {
        rings.points.push_back(*std::ranges::find(series.points, cell, &ChartPoint::tag));
    }
    // A series for each ring, so that a click on one can tell whose curve it is on.
    for (const ChartPoint& ring : rings.points) {
        chart.series.push_back({.name = rings.name, .mark = rings.mark, .points = {ring}});
    }
    chart.legend.push_back({.name = rings.name, .mark = rings.mark});
}

Chart curveChart(const Sweep& sweep, const Picture& picture)
{
    const Testbed& testbed = sweep.testbed;
    Chart chart{picture.title, knobAxis(sweep, 0, false),
                valueAxis(sweep, picture.readouts.front())};
    const bool isNumber = chart.x.categories.empty();
    for (const Readout& readout : picture.readouts) {
        const std::size_t place = chart.series.size();
        const std::size_t count = picture.readouts.size();
        // Bars cannot be told apart by dashes, so there the players take the colours.
        ChartSeries series{
            count > 1 ? testbed.players()[readout.player].id : "mean, with its 95% interval",
            isNumber ? Mark::Line : Mark::Bars,
            isNumber || count == 1 ? testbed.presets().front().colour : static_cast<int>(place),
            isNumber ? playerDash(place, count) : Dash::Solid};
        chart.legend.push_back(series);
        for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
            const double x = isNumber ? std::get<double>(sweep.ranges.front().values[cell])
                                      : static_cast<double>(cell);
            ChartPoint& point =
                series.points.emplace_back(pointFor(x, sweep.summaryAt(cell, readout)));
            point.note = noteOn(sweep, cell, readout);
            point.tag = static_cast<std::int64_t>(cell);
        }
        std::ranges::sort(series.points, {}, &ChartPoint::x);
        chart.series.push_back(std::move(series));
    }
    markOwnValue(chart, sweep);
    addCapKey(chart);
    return chart;
}

Chart heatChart(const Sweep& sweep, const Picture& picture)
{
    const Readout& readout = picture.readouts.front();
    Chart chart{picture.title, knobAxis(sweep, 0, true), knobAxis(sweep, 1, true)};
    HeatMap& map = chart.heatMap.emplace(valueAxis(sweep, readout));
    // An arrowhead at the side of a cell, clear of its figure.
    constexpr double sideOfCell = 0.36;
    constexpr int amber = 1; // It stands out from every shade of the map's blue.
    ChartSeries capped{.name = "at least", .mark = Mark::Markers, .colour = amber};
    for (std::size_t row = 0; row < chart.y.categories.size(); ++row) {
        map.rows.emplace_back();
        map.notes.emplace_back();
        for (std::size_t column = 0; column < chart.x.categories.size(); ++column) {
            const std::size_t cell = cellAt(sweep, column, row, picture.slice);
            const Summary summary = sweep.summaryAt(cell, readout);
            map.rows.back().push_back(pointFor(0, summary).y);
            if (sweep.cells[cell].refusal.empty() &&
                sweep.testbed.cappedIn(readout, sweep.cells[cell].runs) > 0) {
                capped.points.push_back({.x = static_cast<double>(column) + sideOfCell,
                                         .y = static_cast<double>(row),
                                         .atLeast = true});
            }
            std::vector<std::string> lines{summary.count > 1 ? "95%: " + intervalText(summary) : "",
                                           noteOn(sweep, cell, readout)};
            std::erase(lines, "");
            map.notes.back().push_back(join(lines, "\n"));
        }
    }
    if (!capped.points.empty()) {
        map.value.name = "▲ some runs reached the cap · " + map.value.name;
        chart.series.push_back(std::move(capped));
    }
    return chart;
}

/// Slices of one readout are for comparing, so a colour must mean the same in each.
void shareColours(std::vector<Chart>& charts)
{
    double low = missing;
    double high = missing;
    for (const Chart& chart : charts) {
        for (const std::vector<double>& row : chart.heatMap->rows) {
            for (const double value : row) {
                low = std::fmin(low, value);
                high = std::fmax(high, value);
            }
        }
    }
    for (Chart& chart : charts) {
        if (low < high) {
            chart.heatMap->value.min = low;
            chart.heatMap->value.max = high;
        }
    }
}

} // namespace

int sliceCount(const Sweep& sweep)
{
    std::size_t count = 1;
    for (std::size_t index = 2; index < sweep.ranges.size(); ++index) {
        count *= sweep.ranges[index].values.size();
    }
    return static_cast<int>(count);
}

std::string sliceName(const Sweep& sweep, int slice)
{
    return sweep.ranges.size() < 3
               ? ""
               : describeValues(sweep.testbed.registry(), std::span(sweep.ranges).subspan(2),
                                settingsOfCell(sweep.ranges, slice));
}

std::vector<Chart> sweepCharts(const Sweep& sweep, const SweepView& view)
{
    const std::vector<Picture> pictures = picturesOf(sweep, view);
    std::vector<Chart> charts;
    charts.reserve(pictures.size());
    for (const Picture& picture : pictures) {
        charts.push_back(sweep.ranges.size() == 1 ? curveChart(sweep, picture)
                                                  : heatChart(sweep, picture));
    }
    if (pictures.front().slice != pictures.back().slice) {
        shareColours(charts);
    }
    return charts;
}

std::optional<SweepPick> pickInSweep(const Sweep& sweep, const SweepView& view,
                                     const std::string& title, int series, std::int64_t tag)
{
    const std::vector<Picture> pictures = picturesOf(sweep, view);
    const auto picture = std::ranges::find(pictures, title, &Picture::title);
    if (picture == pictures.end() || tag < 0) {
        return std::nullopt;
    }
    if (sweep.ranges.size() == 1) {
        return SweepPick{static_cast<std::size_t>(tag),
                         picture->readouts[series % picture->readouts.size()]};
    }
    return SweepPick{cellAt(sweep, tag, series, picture->slice), picture->readouts.front()};
}

} // namespace soundcheck
