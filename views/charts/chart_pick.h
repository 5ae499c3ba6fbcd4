#pragma once

#include "views/charts/chart_layout.h"

namespace soundcheck {

/// One point of a chart, by its indices. In a heat map they are the row and the column.
struct Pick {
    int series = 0;
    int point = 0;

    bool operator==(const Pick&) const = default;
};

/// The cell, bar or point under a pixel, or else the nearest line's reading at that x.
std::optional<Pick> pickAt(const Chart& chart, const ChartLayout& layout, QPointF pixel);
std::optional<Pick> pickByTag(const Chart& chart, std::int64_t tag);
/// For the keyboard: the next point along the axis, or the nearest one of another series.
/// From nothing it gives the first point.
std::optional<Pick> nextPoint(const Chart& chart, std::optional<Pick> from, int direction);
std::optional<Pick> nextSeries(const Chart& chart, std::optional<Pick> from, int direction);

QPointF pixelOf(const Chart& chart, const ChartLayout& layout, Pick pick);
/// Lines of plain text: what it is, its values with their units, and its note.
QStringList describe(const Chart& chart, Pick pick);

} // namespace soundcheck
