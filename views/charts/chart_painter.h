#pragma once

#include "model/report/document/chart.h"
#include "views/theme/theme.h"

class QPainter;
class QRect;

namespace soundcheck {

struct ChartLayout;

/// Draws the chart afresh, title and legend included, as vectors and real text in the family of the
/// painter's font. It paints no background. The rectangle is in pixels at 96 to the inch.
/// GUI thread only.
void paintChart(QPainter& painter, const QRect& area, const Chart& chart, const Theme& theme);

/// The same for a chart that is laid out already, perhaps zoomed.
void paintChart(QPainter& painter, const ChartLayout& layout, const Chart& chart,
                const Theme& theme);

} // namespace soundcheck
