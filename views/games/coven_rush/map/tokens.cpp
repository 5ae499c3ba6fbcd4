#include "views/games/coven_rush/map/tokens.h"

#include <QPainter>
#include <QSvgRenderer>

#include <algorithm>
#include <mutex>

namespace soundcheck {
namespace {

/// Every figure of the sheet lies within this distance of its own origin.
constexpr double figureReach = 50;
constexpr double smallestBadgedRadius = 7.5;
/// Discs are pale in both themes, so that one set of figures serves both.
constexpr QRgb discPaper = 0xfffaf0;

void paintFigure(QPainter& painter, const Token& token)
{
    static std::mutex inUse;
    const std::scoped_lock lock(inUse);
    static QSvgRenderer sheet(QString(":/resources/coven_rush/figures.svg"));
    const std::string_view name =
        token.figure == witchFigure ? "witch" : allSpecies.at(token.figure).name;
    const QString id = QString::fromStdString(std::string(name));
    const double scale = token.radius / figureReach;

    painter.save();
    painter.translate(token.centre);
    painter.scale(token.facesLeft ? -scale : scale, scale);
    sheet.render(&painter, id, sheet.boundsOnElement(id));
    painter.restore();
}

} // namespace

QColor rimColour(Glyph glyph, const MapColours& colours)
{
    switch (glyph) {
    case Glyph::Wild:
    case Glyph::SleepingLegend:
        return colours.wildRim;
    case Glyph::Ruin:
    case Glyph::Dazed:
        return colours.dazed;
    case Glyph::Happy:
    case Glyph::HappyLegend:
        return colours.happy;
    case Glyph::Stalled:
    case Glyph::Enraged:
    case Glyph::AngryLegend:
        return colours.enraged;
    case Glyph::Leashed:
        return colours.leashed;
    case Glyph::RestlessLegend:
        return colours.restless;
    case Glyph::Witch:
        return colours.witch;
    }
    return {};
}

void paintToken(QPainter& painter, const Token& token, const MapColours& colours)
{
    const QColor rim = rimColour(token.glyph, colours);
    const double rimWidth = std::clamp(token.radius * 0.14, 1.2, 3.0);
    const bool plain = token.glyph == Glyph::Wild || token.figure == witchFigure;
    painter.setPen(QPen(rim, rimWidth));
    painter.setBrush(mixed(discPaper, rim, plain ? 0.2 : 0.5));
    painter.drawEllipse(token.centre, token.radius, token.radius);
    paintFigure(painter, token);

    if (!plain && token.radius >= smallestBadgedRadius) {
        const double size = std::min(token.radius * 0.3, 7.0);
        const Stamp badge{token.glyph, token.centre + QPointF(-0.8, 0.7) * token.radius, size};
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours.chip);
        painter.drawEllipse(badge.centre, 1.45 * size, 1.45 * size);
        MapColours solid = colours;
        solid.wild = rim;
        paintStamps(painter, {&badge, 1}, solid);
    }
}

} // namespace soundcheck
