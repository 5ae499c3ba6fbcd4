#pragma once

#include "views/charts/chart_layout.h"

// What lies under and round a chart's data.
namespace soundcheck {

void paintGrid(QPainter& painter, const Chart& chart, const ChartLayout& layout,
               const Theme& theme);
/// The title, the legend, the ticks' labels and the axes' names.
void paintLabels(QPainter& painter, const Chart& chart, const ChartLayout& layout,
                 const Theme& theme);

} // namespace soundcheck
