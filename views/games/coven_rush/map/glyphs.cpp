#include "views/games/coven_rush/map/glyphs.h"

#include "views/map/drawing.h"

#include <QPainter>

#include <map>
#include <set>

namespace soundcheck {
namespace {

/// In radii from the centre. The two round glyphs have no polygon.
const QPolygonF& shapeOf(Glyph glyph)
{
    static const QPolygonF triangle{{0, -1.35}, {1.25, 0.85}, {-1.25, 0.85}};
    static const std::map<Glyph, QPolygonF> shapes{
        {Glyph::Wild, {}},
        {Glyph::Dazed, {}},
        {Glyph::Enraged, triangle},
        {Glyph::Stalled, QTransform::fromScale(0.85, 0.85).map(triangle)},
        {Glyph::Leashed, QPolygonF(QRectF(-0.9, -0.9, 1.8, 1.8))},
        {Glyph::Happy, QPolygonF{{0, 1.25},
                                 {-1.15, 0},
                                 {-1.25, -0.55},
                                 {-0.9, -1},
                                 {-0.4, -1},
                                 {0, -0.55},
                                 {0.4, -1},
                                 {0.9, -1},
                                 {1.25, -0.55},
                                 {1.15, 0}}},
        {Glyph::Ruin, QTransform().rotate(45).map(starOutline(4, 1.4, 0.3))},
        {Glyph::SleepingLegend, QPolygonF{{0.1, -1},
                                          {-0.55, -0.8},
                                          {-0.95, -0.25},
                                          {-0.9, 0.45},
                                          {-0.4, 0.92},
                                          {0.3, 0.95},
                                          {0.9, 0.45},
                                          {0.3, 0.45},
                                          {-0.15, 0.1},
                                          {-0.2, -0.5}}},
        {Glyph::RestlessLegend, starOutline(5, 1.15, 0.55)},
        {Glyph::HappyLegend, starOutline(5, 1.35, 0.65)},
        {Glyph::AngryLegend, starOutline(8, 1.35, 0.7)},
        {Glyph::Witch, QPolygonF{{0.55, -1.35},
                                 {0.3, -0.75},
                                 {0.55, 0.4},
                                 {1.3, 0.7},
                                 {0.7, 1},
                                 {-0.7, 1},
                                 {-1.3, 0.7},
                                 {-0.58, 0.4},
                                 {-0.18, -0.9}}},
    };
    return shapes.at(glyph);
}

struct GlyphStyle {
    QColor fill = Qt::transparent;
    QColor edge = Qt::transparent;
    double edgeWidth = 0.7;
};

GlyphStyle styleOf(Glyph glyph, const MapColours& colours)
{
    const QColor parting = faded(colours.chip, 0.75);
    switch (glyph) {
    case Glyph::Wild:
        return {colours.wild};
    case Glyph::SleepingLegend:
        return {faded(colours.wild, colours.wild.alphaF() * 1.2)};
    case Glyph::Ruin:
        return {faded(colours.mutedText, 0.85)};
    case Glyph::Dazed:
        return {parting, colours.dazed, 1.1};
    case Glyph::Happy:
    case Glyph::HappyLegend:
        return {colours.happy, parting};
    case Glyph::Stalled:
        return {parting, colours.enraged, 1};
    case Glyph::Enraged:
    case Glyph::AngryLegend:
        return {colours.enraged, parting};
    case Glyph::Leashed:
        return {colours.leashed, parting};
    case Glyph::RestlessLegend:
        return {parting, colours.restless, 1.1};
    case Glyph::Witch:
        return {colours.witch, colours.chip, 1.2};
    }
    return {};
}

void applyStyle(QPainter& painter, const GlyphStyle& style)
{
    const QPen edge(style.edge, style.edgeWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    painter.setPen(style.edge.alpha() > 0 ? edge : QPen(Qt::NoPen));
    painter.setBrush(style.fill);
}

QPolygonF placed(const QPolygonF& shape, QPointF centre, double radius)
{
    return QTransform(radius, 0, 0, radius, centre.x(), centre.y()).map(shape);
}

} // namespace

void paintStamps(QPainter& painter, std::span<const Stamp> stamps, const MapColours& colours)
{
    std::optional<Glyph> styled;
    std::set<std::tuple<Glyph, int, int>> taken;
    for (const Stamp& stamp : stamps) {
        const QPoint cell = (stamp.centre / 2).toPoint();
        if (!taken.emplace(stamp.glyph, cell.x(), cell.y()).second) {
            continue;
        }
        // Every change of pen or brush costs an SVG file a few hundred bytes.
        if (std::exchange(styled, stamp.glyph) != stamp.glyph) {
            applyStyle(painter, styleOf(stamp.glyph, colours));
        }
        if (const QPolygonF& shape = shapeOf(stamp.glyph); shape.isEmpty()) {
            painter.drawEllipse(stamp.centre, stamp.radius, stamp.radius);
        } else {
            painter.drawPolygon(placed(shape, stamp.centre, stamp.radius));
        }
    }
}

void paintHeart(QPainter& painter, QPointF centre, double radius, const QColor& colour,
                const MapColours& colours)
{
    applyStyle(painter, {colour, faded(colours.chip, 0.75)});
    painter.drawPolygon(placed(shapeOf(Glyph::Happy), centre, radius));
}

void paintSoundsystem(QPainter& painter, const SoundsystemStamp& stamp, const MapColours& colours)
{
    const auto [centre, radius, healthShare, home] = stamp;
    static const QPolygonF house{{0, -1.15}, {1, -0.2}, {1, 0.9}, {-1, 0.9}, {-1, -0.2}};
    constexpr QRgb cabinet = 0x14151b;
    constexpr int fullCircle = 360 * 16;
    const double ringWidth = std::clamp(radius * 0.28, 1.6, 5.0);
    const QRectF ring = squareAround(centre, radius - ringWidth / 2);

    painter.setPen(QPen(mixed(cabinet, colours.mutedText, 0.35), ringWidth));
    painter.setBrush(QColor(cabinet));
    painter.drawEllipse(ring);
    painter.setPen(QPen(healthColour(healthShare, colours), ringWidth, Qt::SolidLine, Qt::FlatCap));
    painter.drawArc(ring, fullCircle / 4, -qRound(fullCircle * healthShare));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.glow);
    if (home) {
        painter.drawPolygon(placed(house, centre, radius * 0.4));
    } else {
        painter.drawEllipse(centre, radius * 0.36, radius * 0.36);
    }
}

} // namespace soundcheck
