#pragma once

#include "model/report/chart.h"
#include "views/theme/theme.h"

class QPainter;
class QRect;

namespace soundcheck {

/// Draws the chart afresh, title and legend included, as vectors and real text. It paints no
/// background. The rectangle is in pixels at 96 to the inch. GUI thread only.
void paintChart(QPainter& painter, const QRect& area, const Chart& chart, const Theme& theme);

} // namespace soundcheck
