#pragma once

#include "views/charts/chart_layout.h"

#include <QPicture>

// The two libraries' part: a chart's data, recorded to fill ChartLayout::canvas() from its corner.
namespace soundcheck {

enum class Medium { Pixels, Vectors };

/// Lines, bands, clouds, bars and heat maps, by QCustomPlot.
QPicture numericMarks(const Chart& chart, const ChartLayout& layout, const Theme& theme,
                      Medium medium);
/// Lines, bands, points and bars over categories or rungs along x, by Qt Charts.
QPicture categoryMarks(const Chart& chart, const ChartLayout& layout, const Theme& theme);

} // namespace soundcheck
