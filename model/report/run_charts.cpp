#include "model/report/run_charts.h"

#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/report/chart_parts.h"

#include <array>
#include <numeric>

namespace soundcheck {
namespace {

constexpr std::array dashes{Dash::Solid, Dash::Dashed, Dash::Dotted, Dash::DashDot};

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
            if (trace.unit == unit && trace.family.empty()) {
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
    const TraceHeading heading = runs.front().replay->traceHeading(unit).value_or(TraceHeading{
        capitalised(lowerCase(listInWords(labels))), unit.empty() ? "Count" : "Amount"});
    std::string family;
    Chart chart{.title = heading.title,
                .x = {.name = "Time", .unit = "minutes", .min = 0},
                .y = {heading.axis, unit}};
    for (const NamedReplay& run : runs) {
        chart.legend.push_back(colourKey(run.name, run.colour));
        for (const Trace& trace : run.replay->traces()) {
            const bool isOneOfMany = !trace.family.empty();
            if (trace.unit == unit) {
                family = isOneOfMany ? trace.family : family;
                chart.series.push_back(
                    {.name = run.name + ": " + trace.label,
                     .colour = run.colour,
                     .dash = isOneOfMany ? Dash::Solid : dashOf(labels, trace.label),
                     .faint = isOneOfMany,
                     .points = pointsOf(trace)});
            }
        }
    }
    std::ranges::stable_partition(chart.series, &ChartSeries::faint);

    for (const std::string& label : labels) {
        chart.legend.push_back(dashKey(label, dashOf(labels, label)));
    }
    if (!family.empty()) {
        chart.legend.push_back({.name = family, .faint = true});
    }
    return chart;
}

std::vector<double> secondsByPursuit(const Timesheet& timesheet)
{
    std::vector<double> seconds(timesheet.pursuits.size());
    for (const Stint& stint : timesheet.stints) {
        seconds.at(stint.pursuit) += stint.to - stint.from;
    }
    return seconds;
}

} // namespace

std::optional<Chart> timeChart(const std::vector<NamedReplay>& runs)
{
    Chart chart{.x = {.name = "Share of the run", .unit = "%", .min = 0}};
    std::vector<Timesheet> timesheets;
    for (const NamedReplay& run : runs) {
        const Timesheet& timesheet = timesheets.emplace_back(run.replay->timesheet());
        chart.title = timesheet.pursuits.empty() ? chart.title : timesheet.title;
        const std::vector<double> seconds = secondsByPursuit(timesheet);
        for (std::size_t pursuit = 0; pursuit < seconds.size(); ++pursuit) {
            if (seconds[pursuit] > 0) {
                addOnce(chart.y.categories, timesheet.pursuits[pursuit]);
            }
        }
    }
    const std::vector<std::string>& rows = chart.y.categories;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const std::vector<double> seconds = secondsByPursuit(timesheets[run]);
        const double whole = std::accumulate(seconds.begin(), seconds.end(), 0.0);
        ChartSeries bars{runs[run].name, Mark::Bars, runs[run].colour};
        for (std::size_t pursuit = 0; whole > 0 && pursuit < seconds.size(); ++pursuit) {
            const auto row = std::ranges::find(rows, timesheets[run].pursuits[pursuit]);
            if (row != rows.end()) {
                bars.points.push_back({.x = 100 * seconds[pursuit] / whole,
                                       .y = static_cast<double>(row - rows.begin()),
                                       .note = roundedNumber(seconds[pursuit] / 60) + " minutes"});
            }
        }
        chart.series.push_back(std::move(bars));
    }
    return rows.empty() ? std::nullopt : std::optional(std::move(chart));
}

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
