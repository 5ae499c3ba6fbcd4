#include "model/report/run_charts.h"

#include "model/base/text.h"
#include "model/report/chart_parts.h"

#include <array>

namespace soundcheck {
namespace {

constexpr std::array dashes{Dash::Solid, Dash::Dashed, Dash::Dotted, Dash::DashDot};

void addOnce(std::vector<std::string>& list, const std::string& item)
{
    if (std::ranges::find(list, item) == list.end()) {
        list.push_back(item);
    }
}

std::vector<ChartPoint> pointsOf(const Trace& trace)
{
    std::vector<ChartPoint> points;
    for (const Trace::Sample& sample : trace.samples) {
        // A level stretch needs only its two ends, and most of a long run's samples lie on one.
        const std::size_t size = points.size();
        if (size >= 2 && points[size - 1].y == sample.value && points[size - 2].y == sample.value) {
            points.pop_back();
        }
        points.push_back({sample.time / 60, sample.value});
    }
    return points;
}

/// The labels of the main lines in one unit, which decide their dashes.
std::vector<std::string> labelsIn(const std::vector<NamedReplay>& runs, const std::string& unit)
{
    std::vector<std::string> labels;
    for (const NamedReplay& run : runs) {
        for (const Trace& trace : run.replay->traces()) {
            if (trace.unit == unit && trace.side != Trace::Side::OneSiege) {
                addOnce(labels, trace.label);
            }
        }
    }
    return labels;
}

Dash dashOf(const std::vector<std::string>& labels, const std::string& label)
{
    return dashes.at((std::ranges::find(labels, label) - labels.begin()) % dashes.size());
}

Chart chartIn(const std::vector<NamedReplay>& runs, const std::string& unit)
{
    const std::vector<std::string> labels = labelsIn(runs, unit);
    Chart chart{.title = unit == "F" ? "Power meter" : capitalised(lowerCase(listInWords(labels))),
                .x = {.name = "Time", .unit = "minutes", .min = 0},
                .y = {unit == "F"    ? "Fighting value"
                      : unit.empty() ? "Count"
                                     : "Amount",
                      unit}};
    for (const NamedReplay& run : runs) {
        chart.legend.push_back(colourKey(run.name, run.colour));
        for (const Trace& trace : run.replay->traces()) {
            const bool oneSiege = trace.side == Trace::Side::OneSiege;
            if (trace.unit == unit) {
                chart.series.push_back(
                    {.name = run.name + ": " + trace.label,
                     .colour = run.colour,
                     .dash = oneSiege ? Dash::Solid : dashOf(labels, trace.label),
                     .faint = oneSiege,
                     .points = pointsOf(trace)});
            }
        }
    }
    std::ranges::stable_partition(chart.series, &ChartSeries::faint);

    for (const std::string& label : labels) {
        chart.legend.push_back(dashKey(label, dashOf(labels, label)));
    }
    if (chart.series.front().faint) {
        chart.legend.push_back({.name = "Each siege", .faint = true});
    }
    return chart;
}

} // namespace

std::vector<Chart> powerCharts(const std::vector<NamedReplay>& runs)
{
    std::vector<std::string> units;
    for (const NamedReplay& run : runs) {
        for (const Trace& trace : run.replay->traces()) {
            addOnce(units, trace.unit);
        }
    }
    std::vector<Chart> charts;
    charts.reserve(units.size());
    for (const std::string& unit : units) {
        charts.push_back(chartIn(runs, unit));
    }
    return charts;
}

} // namespace soundcheck
