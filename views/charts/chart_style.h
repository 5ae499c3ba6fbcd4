#pragma once

#include "views/charts/chart_scale.h"
#include "views/theme/theme.h"

#include <QPen>

// How a series looks, whichever library draws it. Sizes are in pixels.
namespace soundcheck {

constexpr double dotSize = 4;
constexpr double jointSize = 6;
constexpr double markerSize = 9;
/// The share of a category's width that its bars take up together.
constexpr double barGroupWidth = 0.76;

QPen linePen(const ChartSeries& series, const Theme& theme);
QPen markerPen(const ChartSeries& series, const Theme& theme);
/// What its dots or bars are filled with.
QColor fillColour(const ChartSeries& series, const Theme& theme);
QColor bandColour(const ChartSeries& series, const Theme& theme);
/// `share` runs from 0 for the least value to 1 for the greatest.
QColor heatColour(double share, const Theme& theme);
/// The colour of a value, where `range` is rangeOf(map). With a centre it runs from orange to blue.
QColor heatColour(double value, const HeatMap& map, Range range, const Theme& theme);

bool isLine(const ChartSeries& series);
/// Whether a line's point has no neighbour to be joined to.
bool isAlone(const ChartSeries& series, std::size_t index);
/// The points that get a dot or a ring: all of a cloud's, and a line's if they are few or alone.
/// Lower bounds are left out, since they get arrowheads.
QList<QPointF> spotsOf(const ChartSeries& series, const Chart& chart);

/// Where a series' bars stand beside those of the others, in the units of their axis.
struct BarSlot {
    double offset = 0;
    double width = 0;
};

/// All zeros for a series that is not of bars.
BarSlot barSlot(const Chart& chart, const ChartSeries& series);

} // namespace soundcheck
