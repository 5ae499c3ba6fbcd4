#pragma once

#include "model/report/document/report.h"
#include "views/theme/theme.h"

#include <QFont>

class QPainter;
class QRect;

// A figure is a block that has to be drawn: a chart or a map picture.
namespace soundcheck {

bool isFigure(const Block& block);
/// In reading order.
std::vector<const Block*> figuresOf(const Report& report);
/// A chart's title or a map picture's caption.
std::string figureTitle(const Block& figure);
/// Tall enough that a long legend or many rows do not squeeze the plot.
int chartHeight(const Chart& chart, int width);
int mapHeight(const MapPicture& picture, int width);
int figureHeight(const Block& figure, int width);
void paintFigure(QPainter& painter, const QRect& area, const Block& figure, const Theme& theme);

/// The typeface of exported reports, whether or not a window has set the application's.
QFont reportFont(int pixels, QFont::Weight weight = QFont::Normal);

} // namespace soundcheck
