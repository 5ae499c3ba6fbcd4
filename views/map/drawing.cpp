#include "views/map/drawing.h"

#include <QApplication>
#include <QHash>
#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

#include <mutex>
#include <numbers>
#include <optional>

namespace soundcheck {
namespace {

/// Liang and Barsky's clipping.
std::optional<QLineF> partWithin(const QLineF& line, const QRectF& bounds)
{
    const std::array<std::pair<double, double>, 4> edges{{
        {-line.dx(), line.x1() - bounds.left()},
        {line.dx(), bounds.right() - line.x1()},
        {-line.dy(), line.y1() - bounds.top()},
        {line.dy(), bounds.bottom() - line.y1()},
    }};
    double enters = 0;
    double leaves = 1;
    for (const auto& [outwards, room] : edges) {
        if (outwards < 0) {
            enters = std::max(enters, room / outwards);
        } else if (outwards > 0) {
            leaves = std::min(leaves, room / outwards);
        } else if (room < 0) {
            return std::nullopt;
        }
    }
    if (enters >= leaves) {
        return std::nullopt;
    }
    return QLineF(line.pointAt(enters), line.pointAt(leaves));
}

/// Qt is ten times as fast with a pen of one device pixel. On a dense screen that is thinner than
/// what was asked for, so it is made stronger to match.
QPen hairline(QPen pen, const QPainter& painter)
{
    const double density = painter.device()->devicePixelRatioF();
    pen.setWidth(0);
    pen.setColor(faded(pen.color(), pen.color().alphaF() * density));
    if (pen.style() != Qt::SolidLine) {
        QList<double> dashes = pen.dashPattern();
        for (double& dash : dashes) {
            dash *= density;
        }
        pen.setDashPattern(dashes);
    }
    return pen;
}

} // namespace

bool paintsPixels(const QPainter& painter)
{
    return painter.paintEngine()->type() == QPaintEngine::Raster;
}

void paintSmoothlyWithin(QPainter& painter, const QRectF& bounds)
{
    painter.setClipRect(bounds.toAlignedRect());
    painter.setRenderHint(QPainter::Antialiasing);
}

void drawPatch(QPainter& painter, const QPolygonF& outline, const QColor& fill, const QColor& edge)
{
    painter.setBrush(fill);
    if (paintsPixels(painter)) {
        // A rough fill is several times as fast, and the edge hides its steps.
        painter.setPen(Qt::NoPen);
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.drawPolygon(outline);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(Qt::NoBrush);
        painter.setPen(hairline(edge, painter));
    } else {
        painter.setPen(edge);
    }
    painter.drawPolygon(outline);
}

void drawPolygonWithin(QPainter& painter, const QPolygonF& polygon, const QRectF& bounds)
{
    if (paintsPixels(painter) || bounds.contains(polygon.boundingRect())) {
        painter.drawPolygon(polygon);
    } else if (const QPolygonF part = polygon.intersected(bounds); !part.isEmpty()) {
        painter.drawPolygon(part);
    }
}

void drawPolylineWithin(QPainter& painter, const QPolygonF& line, const QRectF& bounds,
                        const QPen& pen)
{
    QPainterPath path;
    for (qsizetype end = 1; end < line.size(); ++end) {
        if (const auto part = partWithin({line[end - 1], line[end]}, bounds)) {
            if (path.isEmpty() || path.currentPosition() != part->p1()) {
                path.moveTo(part->p1());
            }
            path.lineTo(part->p2());
        }
    }
    if (!path.isEmpty()) {
        painter.setPen(paintsPixels(painter) && pen.widthF() <= 1 ? hairline(pen, painter) : pen);
        painter.setBrush(Qt::NoBrush);
        painter.drawPath(path);
    }
}

QPolygonF circleOutline(QPointF centre, double radius)
{
    // Enough corners to stay within a quarter of a pixel of the true circle.
    const int corners = std::clamp(qRound(4.5 * std::sqrt(radius)), 12, 360);
    QPolygonF outline;
    for (int corner = 0; corner <= corners; ++corner) {
        outline.append(centre + offsetAt(2 * std::numbers::pi * corner / corners, radius));
    }
    return outline;
}

QPolygonF starOutline(int points, double outer, double inner)
{
    QPolygonF shape;
    for (int corner = 0; corner < 2 * points; ++corner) {
        const double angle = std::numbers::pi * corner / points - std::numbers::pi / 2;
        shape.append(offsetAt(angle, corner % 2 ? inner : outer));
    }
    return shape;
}

QRectF squareAround(QPointF centre, double radius)
{
    return {centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
}

QPointF offsetAt(double angle, double distance)
{
    return QPointF(std::cos(angle), std::sin(angle)) * distance;
}

double pixelsBetween(QPointF a, QPointF b)
{
    return std::sqrt(QPointF::dotProduct(a - b, a - b));
}

QPen dashedPen(const QColor& colour, double width)
{
    QPen pen(colour, width, Qt::SolidLine, Qt::FlatCap);
    pen.setDashPattern({4, 3});
    return pen;
}

QFont mapFont(int pixels, QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

double textWidth(const QString& text, const QFont& font)
{
    // Shaping text is slow, and most words on a map are the same from one frame to the next.
    constexpr qsizetype mostRemembered = 2000;
    static std::mutex mutex;
    static QHash<std::pair<QString, QString>, double> widths;
    const std::scoped_lock lock(mutex);
    if (widths.size() > mostRemembered) {
        widths.clear();
    }
    double& width = widths[{text, font.key()}];
    if (width == 0) {
        width = std::ceil(QFontMetricsF(font).horizontalAdvance(text));
    }
    return width;
}

QString elided(const QString& text, const QFont& font, double width, Qt::TextElideMode mode)
{
    return textWidth(text, font) <= width ? text
                                          : QFontMetricsF(font).elidedText(text, mode, width);
}

void drawLabel(QPainter& painter, const QRectF& box, const QString& text, const QFont& font,
               const QColor& colour, Qt::Alignment alignment)
{
    painter.setFont(font);
    painter.setPen(colour);
    const int flags = static_cast<int>(alignment) | Qt::AlignVCenter | Qt::TextSingleLine;
    painter.drawText(box, flags | Qt::TextDontClip, text);
}

void drawChip(QPainter& painter, const QRectF& box, const QColor& colour)
{
    const double corner = std::min(6.0, box.height() / 3.5);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(colour, 0.9));
    painter.drawRoundedRect(box, corner, corner);
}

QColor mixed(const QColor& from, const QColor& to, double share)
{
    const auto channel = [share](int a, int b) { return qRound(std::lerp(a, b, share)); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()),
            channel(from.blue(), to.blue())};
}

QColor faded(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(std::clamp(opacity, 0.0, 1.0)));
    return colour;
}

} // namespace soundcheck
