#pragma once

#include "model/lab/statistics.h"
#include "model/report/document/chart.h"

// What the builders of charts and tables share.
namespace soundcheck {

Axis axisFor(const MetricInfo& metric);
/// A mean with its interval. A capped one is a lower bound.
ChartPoint pointFor(double x, const Summary& summary);

/// The last player, who is usually the best, has the solid line.
Dash playerDash(std::size_t player, std::size_t players);

/// Entries for Chart::legend.
ChartSeries colourKey(std::string name, int colour);
ChartSeries dashKey(std::string name, Dash dash);
/// Makes strips of the charts, one above another on one x axis, which must be the same in all.
void stackCharts(std::vector<Chart>& charts);

/// Adds one that explains arrowheads, if any point is a lower bound.
void addCapKey(Chart& chart);

} // namespace soundcheck
