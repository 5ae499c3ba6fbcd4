#pragma once

#include "model/report/document/chart.h"
#include "views/theme/theme.h"

#include <QFont>
#include <QRectF>

class QPainter;

namespace soundcheck {

struct ChartLegendItem {
    const ChartSeries* series = nullptr; ///< Null for the count of those that did not fit.
    QString text;
    QRectF box;
};

/// A key that flows in rows above the plot, so that it covers no data. It points into its chart.
struct ChartLegend {
    std::vector<ChartLegendItem> items;
    QRectF area;
};

using LegendEntries = std::vector<const ChartSeries*>;

LegendEntries legendEntries(const Chart& chart);
/// The width that the legend takes on one row, with no name cut short.
double legendWidth(const Chart& chart, const LegendEntries& entries, const QFont& font);
/// Fills `room` from its top left. Where it is tight names are shortened, and then left out.
ChartLegend layOutLegend(const Chart& chart, const LegendEntries& entries, const QFont& font,
                         const QRectF& room);
/// The painter's font must be the one that it was laid out in.
void paintLegend(QPainter& painter, const ChartLegend& legend, const Chart& chart,
                 const Theme& theme);

/// The mark of a lower bound, pointing right or up.
void paintArrowhead(QPainter& painter, QPointF centre, double size, bool sideways);

constexpr double legendRowHeight = 16;

} // namespace soundcheck
