#pragma once

#include "model/report/document/chart.h"

#include <QString>

namespace soundcheck {

struct Range {
    double low = 0;
    double high = 1;

    double span() const { return high - low; }
    bool contains(double value) const { return value >= low && value <= high; }
    bool operator==(const Range&) const = default;
};

/// The part of a chart's plane that is showing.
struct Viewport {
    Range x;
    Range y;

    bool operator==(const Viewport&) const = default;
};

struct Tick {
    double value = 0;
    QString label;
};

/// False for `missing`, and for numbers too large to take differences of.
bool isDrawable(double value);
bool isDrawable(const ChartPoint& point);
bool hasInterval(const ChartPoint& point);
bool hasAnythingToDraw(const Chart& chart);

/// All of the data, out to round numbers, within any limits that the axes set.
Viewport wholeView(const Chart& chart);
/// From the least to the greatest of its cells, widened to lie evenly about any centre.
Range rangeOf(const HeatMap& map);

/// No more than about `most` ticks: round numbers, or every so many categories.
/// With `whole`, none falls between two whole numbers.
std::vector<Tick> ticksFor(const Axis& axis, Range range, int most, bool whole);

/// `range` scaled about one of its values, then slid and cut to lie within `limits`.
Range zoomed(Range range, double about, double factor, Range limits);
Range panned(Range range, double by, Range limits);

} // namespace soundcheck
