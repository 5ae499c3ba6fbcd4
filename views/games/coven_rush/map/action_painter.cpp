#include "views/games/coven_rush/map/action_painter.h"

#include "views/games/coven_rush/map/map_layout.h"
#include "views/games/coven_rush/map/tokens.h"
#include "views/map/drawing.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

using Kind = ThreatMark::Kind;

/// From afar, only a threat that is at least so many pixels long is drawn: a legend's.
constexpr double shortestFromAfar = 45;
constexpr double smallestCircle = 7;
constexpr double chevronPitch = 22;
constexpr int mostChevrons = 24;

void drawDisc(QPainter& painter, QPointF centre, double radius, const QColor& colour,
              const QPen& edge = Qt::NoPen)
{
    painter.setPen(edge);
    painter.setBrush(colour);
    painter.drawEllipse(centre, radius, radius);
}

QPointF directionOf(const QLineF& line)
{
    return line.length() > 0 ? QPointF(line.dx(), line.dy()) / line.length() : QPointF();
}

QPointF sideOf(const QLineF& line)
{
    const QPointF along = directionOf(line);
    return {-along.y(), along.x()};
}

QPolygonF bandAlong(const QLineF& line, double halfWidth)
{
    const QPointF side = sideOf(line) * halfWidth;
    return {line.p1() + side, line.p2() + side, line.p2() - side, line.p1() - side};
}

/// A filled shape is far quicker than a wide pen.
void drawBand(QPainter& painter, const QLineF& line, double halfWidth, const QColor& colour)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawConvexPolygon(bandAlong(line, halfWidth));
}

/// A disc with a thin edge, which may be as large as the map.
void drawRoundPatch(QPainter& painter, QPointF centre, double radius, const QColor& fill,
                    const QColor& edge)
{
    if (paintsPixels(painter)) {
        drawPatch(painter, circleOutline(centre, radius), fill, edge);
    } else {
        drawDisc(painter, centre, radius, fill, edge);
    }
}

/// Widens from nothing at the tail's end to `radius` at its head.
void drawTail(QPainter& painter, QPointF head, QPointF end, double radius, const QColor& colour)
{
    const QPointF side = sideOf({end, head}) * radius;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawConvexPolygon(QPolygonF{head + side, head - side, end});
}

QLineF doneOf(const PlacedThreat& threat)
{
    return {threat.line.p1(), threat.line.pointAt(threat.progress)};
}

/// The line thickens towards the target, and the blow comes as it gets there.
void paintAim(QPainter& painter, const PlacedThreat& threat, const QColor& colour)
{
    drawBand(painter, threat.line, 0.5, faded(colour, 0.55));
    drawBand(painter, doneOf(threat), 1.1, colour);
    const double radius = std::max(threat.radius, 3.5);
    drawDisc(painter, threat.line.p2(), radius, faded(colour, 0.2), QPen(colour, 1.2));
}

void paintLane(QPainter& painter, const PlacedThreat& threat, const QColor& colour)
{
    const double halfWidth = std::max(threat.radius, 2.5);
    drawPatch(painter, bandAlong(threat.line, halfWidth), faded(colour, 0.12), faded(colour, 0.55));
    drawBand(painter, doneOf(threat), halfWidth, faded(colour, 0.16));
    const double size = std::min(halfWidth * 0.55, 7.0);
    const QPointF back = directionOf(threat.line) * -size;
    const QPointF side = sideOf(threat.line) * size;
    const int chevrons = std::clamp(qRound(threat.line.length() / chevronPitch), 1, mostChevrons);
    painter.setPen(QPen(faded(colour, 0.75), 1));
    for (int chevron = 0; chevron < chevrons; ++chevron) {
        const QPointF tip = threat.line.pointAt((chevron + 0.65) / chevrons);
        painter.drawPolyline(QPolygonF{tip + back + side, tip, tip + back - side});
    }
}

/// The inner disc grows, and the blow comes as it fills the outer.
void paintZone(QPainter& painter, const PlacedThreat& threat, const QColor& colour)
{
    drawRoundPatch(painter, threat.line.p2(), threat.radius, faded(colour, 0.1), colour);
    drawDisc(painter, threat.line.p2(), threat.radius * threat.progress, faded(colour, 0.24));
}

void paintShot(QPainter& painter, const PlacedThreat& threat, const QColor& colour,
               const MapColours& colours)
{
    const double radius = std::max(threat.radius, 2.6);
    const QPointF head = threat.line.p1();
    drawTail(painter, head, head - directionOf(threat.line) * 5 * radius, radius,
             faded(colour, 0.5));
    drawDisc(painter, head, radius, colour, QPen(colours.chip, 0.8));
}

void paintLob(QPainter& painter, const PlacedThreat& threat, const QColor& colour,
              const MapColours& colours)
{
    paintZone(painter, threat, colour);
    const double radius = std::clamp(threat.radius * 0.2, 2.8, 8.0);
    const double lift = 4 * threat.progress * (1 - threat.progress) * 1.6 * threat.radius;
    drawDisc(painter, threat.line.p1(), radius * 0.7, QColor(0, 0, 0, 80));
    drawDisc(painter, threat.line.p1() - QPointF(0, lift), radius, colour, QPen(colours.chip, 0.8));
}

void paintBeam(QPainter& painter, const PlacedThreat& threat, const QColor& colour)
{
    const double halfWidth = std::max(threat.radius, 1.5);
    drawBand(painter, threat.line, halfWidth, faded(colour, 0.6));
    drawBand(painter, threat.line, halfWidth * 0.3, mixed(colour, Qt::white, 0.8));
}

bool fliesOverhead(Kind kind)
{
    return kind == Kind::Shot || kind == Kind::Lob || kind == Kind::Beam;
}

void paintThreats(QPainter& painter, const ForestScene& scene, bool overhead)
{
    for (const ThreatMark& mark : scene.frame.closeUp.threats) {
        const PlacedThreat threat{mark.kind,
                                  {scene.view.toScreen(mark.from), scene.view.toScreen(mark.to)},
                                  mark.radius * scene.view.scale(),
                                  std::clamp<double>(mark.progress, 0, 1),
                                  mark.friendly};
        const QRectF bounds = squareAround(threat.line.p1(), threat.radius + 1) |
                              squareAround(threat.line.p2(), threat.radius + 1);
        const bool large = mark.kind != Kind::Trail && threat.line.length() >= shortestFromAfar;
        const double opacity = large ? 1 : scene.closeness();
        if (fliesOverhead(mark.kind) == overhead && opacity > 0 &&
            bounds.intersects(scene.view.viewport())) {
            painter.setOpacity(opacity);
            paintThreat(painter, threat, scene.colours);
        }
    }
    painter.setOpacity(1);
}

void paintCircles(QPainter& painter, const ForestScene& scene)
{
    for (const LegendMark& legend : scene.frame.legends) {
        const QPointF centre = scene.view.toScreen(legend.lair);
        const double radius = legend.circle * scene.view.scale();
        if (radius >= smallestCircle && scene.shows(centre, -radius)) {
            paintLegendCircle(painter, centre, radius,
                              rimColour(glyphOf(legend.mood), scene.colours));
        }
    }
}

/// A slack leash is faint, and a taut one strong.
void paintLeashes(QPainter& painter, const ForestScene& scene)
{
    for (const LeashMark& leash : scene.frame.closeUp.leashes) {
        const QColor colour = faded(scene.colours.leashed, 0.3 + 0.4 * leash.tension);
        drawPolylineWithin(painter, scene.view.toScreen(std::array{leash.animal, leash.anchor}),
                           scene.view.viewport(), QPen(colour, 1));
    }
}

/// Relics are few, and show from any distance.
void paintItems(QPainter& painter, const ForestScene& scene)
{
    const double radius = std::clamp(2.6 * std::sqrt(scene.view.scale()), 3.5, 12.0);
    for (const ItemMark& item : scene.frame.closeUp.items) {
        const double opacity = item.kind == ItemMark::Kind::Relic ? 1 : scene.closeness();
        const QPointF centre = scene.view.toScreen(item.position);
        if (opacity > 0 && scene.shows(centre, -radius)) {
            painter.setOpacity(opacity);
            paintItem(painter, item.kind, centre, radius, scene.colours);
        }
    }
    painter.setOpacity(1);
}

void paintLetters(QPainter& painter, const ForestScene& scene)
{
    constexpr double tailSeconds = 0.12;
    const double radius = std::clamp(2.3 * std::sqrt(scene.view.scale()), 3.0, 10.0);
    for (const LetterMark& letter : scene.frame.closeUp.letters) {
        const QPointF centre = scene.view.toScreen(letter.position);
        if (scene.shows(centre, -radius)) {
            drawTail(painter, centre,
                     scene.view.toScreen(letter.position - letter.velocity * tailSeconds),
                     radius * 0.6, faded(scene.colours.affection, 0.55));
            paintLetter(painter, centre, radius, scene.colours);
        }
    }
}

} // namespace

void paintUnderfoot(QPainter& painter, const ForestScene& scene)
{
    paintCircles(painter, scene);
    paintThreats(painter, scene, false);
    if (scene.closeness() > 0) {
        painter.setOpacity(scene.closeness());
        paintLeashes(painter, scene);
    }
    paintItems(painter, scene);
}

void paintOverhead(QPainter& painter, const ForestScene& scene)
{
    paintThreats(painter, scene, true);
    if (scene.closeness() > 0) {
        painter.setOpacity(scene.closeness());
        paintLetters(painter, scene);
        painter.setOpacity(1);
    }
}

void paintThreat(QPainter& painter, const PlacedThreat& threat, const MapColours& colours)
{
    const QColor warning = threat.friendly ? colours.leashed : colours.restless;
    const QColor blow = threat.friendly ? colours.leashed : colours.enraged;
    const double left = 1 - threat.progress;
    switch (threat.kind) {
    case Kind::Aim:
        paintAim(painter, threat, warning);
        break;
    case Kind::Lane:
        paintLane(painter, threat, warning);
        break;
    case Kind::Zone:
        paintZone(painter, threat, warning);
        break;
    case Kind::Shot:
        paintShot(painter, threat, blow, colours);
        break;
    case Kind::Lob:
        paintLob(painter, threat, blow, colours);
        break;
    case Kind::Beam:
        paintBeam(painter, threat, blow);
        break;
    case Kind::Burst:
        drawDisc(painter, threat.line.p2(), threat.radius, faded(blow, 0.45 * left),
                 QPen(faded(blow, left), 2));
        break;
    case Kind::Trail:
        drawDisc(painter, threat.line.p2(), threat.radius, faded(colours.slime, 0.1 + 0.3 * left));
        break;
    }
}

void paintItem(QPainter& painter, ItemMark::Kind kind, QPointF centre, double radius,
               const MapColours& colours)
{
    const QPen parting(colours.chip, 0.8);
    switch (kind) {
    case ItemMark::Kind::Berry:
        drawDisc(painter, centre, radius * 0.5, colours.berry, parting);
        break;
    case ItemMark::Kind::Rune:
        // Wide enough to show round the animal that stands on it.
        drawPatch(painter, starOutline(2, 3.4 * radius, 3.4 * radius).translated(centre),
                  faded(colours.happy, 0.15), colours.happy);
        break;
    case ItemMark::Kind::Sigil:
        drawDisc(painter, centre, radius * 1.2, faded(colours.chip, 0.5),
                 QPen(colours.leashed, 1.2));
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours.leashed);
        painter.drawPolygon(starOutline(5, 1.1 * radius, 0.42 * radius).translated(centre));
        break;
    case ItemMark::Kind::Relic:
        painter.setPen(parting);
        painter.setBrush(colours.restless);
        painter.drawPolygon(
            QTransform(radius, 0, 0, radius, centre.x(), centre.y())
                .map(QPolygonF{{-0.7, -1}, {0.7, -1}, {1.3, -0.3}, {0, 1.3}, {-1.3, -0.3}}));
        break;
    }
}

void paintLetter(QPainter& painter, QPointF centre, double radius, const MapColours& colours)
{
    const QRectF envelope(centre - QPointF(radius, 0.7 * radius), QSizeF(2, 1.4) * radius);
    painter.setPen(QPen(colours.affection, 1));
    painter.setBrush(Qt::white);
    painter.drawRect(envelope);
    painter.setBrush(colours.affection);
    painter.drawConvexPolygon(QPolygonF{envelope.topLeft(), envelope.topRight(), centre});
}

void paintLegendCircle(QPainter& painter, QPointF centre, double radius, const QColor& colour)
{
    constexpr int stones = 12;
    drawRoundPatch(painter, centre, radius, faded(colour, 0.1), faded(colour, 0.5));
    for (const QPointF stone : starOutline(stones / 2, radius, radius)) {
        drawDisc(painter, centre + stone, std::clamp(radius * 0.05, 0.9, 4.0), colour);
    }
}

} // namespace soundcheck
