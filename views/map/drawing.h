#pragma once

#include <QFont>
#include <QPen>
#include <QPolygonF>

class QPainter;

// What may reach far past a map's edge is cut here, which keeps dashes quick and SVG files small.
namespace soundcheck {

/// Whether the painter makes pixels rather than a vector file.
bool paintsPixels(const QPainter& painter);

/// Smooths what is drawn, and keeps it to the rectangle. Only under such a clip of the painter's
/// own does Qt write thin lines straight into the pixels, rather than hand each one to other
/// threads.
void paintSmoothlyWithin(QPainter& painter, const QRectF& bounds);

void drawPolygonWithin(QPainter& painter, const QPolygonF& polygon, const QRectF& bounds);
/// A filled shape with a thin edge. It is the quick way to draw a large one.
void drawPatch(QPainter& painter, const QPolygonF& outline, const QColor& fill, const QColor& edge);
void drawPolylineWithin(QPainter& painter, const QPolygonF& line, const QRectF& bounds,
                        const QPen& pen);
/// A closed polygon that passes for a circle.
QPolygonF circleOutline(QPointF centre, double radius);
/// Round the origin, with a point at the top.
QPolygonF starOutline(int points, double outer, double inner);
QRectF squareAround(QPointF centre, double radius);
QPointF offsetAt(double angle, double distance);
double pixelsBetween(QPointF a, QPointF b);
QPen dashedPen(const QColor& colour, double width = 1);

QFont mapFont(int pixels = 11, QFont::Weight weight = QFont::Normal);
double textWidth(const QString& text, const QFont& font);
QString elided(const QString& text, const QFont& font, double width,
               Qt::TextElideMode mode = Qt::ElideRight);
/// One line of plain text, centred from top to bottom.
void drawLabel(QPainter& painter, const QRectF& box, const QString& text, const QFont& font,
               const QColor& colour, Qt::Alignment alignment = Qt::AlignHCenter);
/// The rounded plate behind text on a map.
void drawChip(QPainter& painter, const QRectF& box, const QColor& colour);

QColor mixed(const QColor& from, const QColor& to, double share);
QColor faded(QColor colour, double opacity);

} // namespace soundcheck
