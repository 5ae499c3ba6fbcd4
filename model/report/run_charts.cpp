#include "model/report/run_charts.h"

#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/report/chart_parts.h"

#include <array>
#include <numeric>

namespace soundcheck {
namespace {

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

Chart stripOf(const std::vector<NamedReplay>& runs, const Trace& subject)
{
    Chart chart{.title = subject.label,
                .x = {.name = "Time", .unit = "minutes", .min = 0, .max = 0},
                .y = {subject.label, subject.unit}};
    for (const NamedReplay& run : runs) {
        chart.x.max = std::max({*chart.x.max, run.replay->duration() / 60, 1.0 / 60});
        chart.legend.push_back(colourKey(run.name, run.colour));
        for (const Trace& trace : run.replay->traces()) {
            if (trace.label == subject.label && trace.family.empty()) {
                chart.series.push_back(
                    {.name = run.name, .colour = run.colour, .points = pointsOf(trace)});
            }
        }
    }
    return chart;
}

/// Each line of a family, which only stays legible for one run.
void addFamilies(std::vector<Chart>& strips, const NamedReplay& run)
{
    for (const Trace& trace : run.replay->traces()) {
        if (trace.family.empty()) {
            continue;
        }
        if (strips.back().title != trace.family) {
            strips.push_back({trace.family, strips.front().x, {trace.family, trace.unit}});
        }
        strips.back().series.push_back(
            {.name = trace.label, .colour = run.colour, .faint = true, .points = pointsOf(trace)});
    }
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
    std::vector<Chart> strips;
    for (const NamedReplay& run : runs) {
        for (const Trace& trace : run.replay->traces()) {
            if (trace.family.empty() &&
                std::ranges::count(strips, trace.label, &Chart::title) == 0) {
                strips.push_back(stripOf(runs, trace));
            }
        }
    }
    if (runs.size() == 1 && !strips.empty()) {
        addFamilies(strips, runs.front());
    }
    stackCharts(strips);
    return strips;
}

} // namespace soundcheck
