#include "model/report/chart_parts.h"

#include <algorithm>
#include <array>

namespace soundcheck {

Axis axisFor(const MetricInfo& metric)
{
    return {metric.label.empty() ? metric.id : metric.label, unitOf(metric)};
}

ChartPoint pointFor(double x, const Summary& summary)
{
    const double scale = summary.toPercent > 0 ? summary.toPercent : 1;
    return {.x = x,
            .y = summary.mean * scale,
            .low = summary.low * scale,
            .high = summary.high * scale,
            .atLeast = summary.atLeast};
}

Dash playerDash(std::size_t player, std::size_t players)
{
    constexpr std::array broken{Dash::Dashed, Dash::Dotted, Dash::DashDot};
    return player + 1 == players ? Dash::Solid : broken.at(player % broken.size());
}

ChartSeries colourKey(std::string name, int colour)
{
    return {.name = std::move(name), .mark = Mark::Dots, .colour = colour};
}

ChartSeries dashKey(std::string name, Dash dash)
{
    return {.name = std::move(name), .dash = dash};
}

void stackCharts(std::vector<Chart>& charts)
{
    for (Chart& chart : charts) {
        chart.strip = {.isTop = &chart == &charts.front(), .isBottom = &chart == &charts.back()};
    }
}

void addCapKey(Chart& chart)
{
    const bool any = std::ranges::any_of(chart.series, [](const ChartSeries& series) {
        return std::ranges::any_of(series.points, &ChartPoint::atLeast);
    });
    if (any) {
        chart.legend.push_back(
            {.name = "at least (capped)", .mark = Mark::Dots, .points = {{.atLeast = true}}});
    }
}

} // namespace soundcheck
