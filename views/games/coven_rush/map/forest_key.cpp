#include "views/games/coven_rush/map/forest_key.h"

#include "views/games/coven_rush/map/action_painter.h"
#include "views/games/coven_rush/map/body_painter.h"
#include "views/games/coven_rush/map/glyphs.h"
#include "views/map/drawing.h"

#include <QPainter>

#include <algorithm>

namespace soundcheck {
namespace {

ForestKeyEntry glyphEntry(const QString& label, Glyph glyph, double radius)
{
    return {label, 11, [=](QPainter& painter, const QRectF& swatch, MapColours colours) {
                colours.wild.setAlphaF(0.6F);
                paintStamps(painter, std::array{Stamp{glyph, swatch.center(), radius}}, colours);
            }};
}

void paintLevels(QPainter& painter, const QRectF& swatch, const MapColours& colours)
{
    const auto at = [&](double x, double radius) {
        return Stamp{Glyph::Enraged, {swatch.left() + x, swatch.center().y() + 5 - radius}, radius};
    };
    paintStamps(painter, std::array{at(3, 2.4), at(10.5, 3.2), at(22, 5)}, colours);
}

void paintSoundsystemSwatch(QPainter& painter, const QRectF& swatch, const MapColours& colours)
{
    paintSoundsystem(painter, {swatch.center(), 6, 0.75}, colours);
}

void paintPartySwatch(QPainter& painter, const QRectF& swatch, const MapColours& colours)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.party);
    painter.drawRoundedRect(squareAround(swatch.center(), 5), 2, 2);
}

void paintMarchSwatch(QPainter& painter, const QRectF& swatch, const MapColours& colours)
{
    painter.setPen(dashedPen(colours.enraged));
    const double y = swatch.center().y();
    painter.drawLine(QLineF(swatch.left(), y, swatch.right(), y));
}

void paintFightSwatch(QPainter& painter, const QRectF& swatch, const MapColours& colours)
{
    painter.setPen(QPen(colours.restless, 1));
    painter.setBrush(faded(colours.restless, 0.2));
    painter.drawEllipse(swatch.center(), 5, 5);
}

ForestKeyEntry tokenEntry(const QString& label, Glyph glyph)
{
    return {label, 14, [=](QPainter& painter, const QRectF& swatch, const MapColours& colours) {
                const QColor rim = rimColour(glyph, colours);
                painter.setPen(QPen(rim, 1.5));
                painter.setBrush(glyph == Glyph::Wild ? mixed(Qt::white, rim, 0.3)
                                                      : faded(rim, 0.2));
                painter.drawEllipse(swatch.center(), 6, 6);
                if (glyph != Glyph::Wild) {
                    paintStamps(painter, std::array{Stamp{glyph, swatch.center(), 3}}, colours);
                }
            }};
}

ForestKeyEntry meterEntry(const QString& label, QColor MapColours::* colour)
{
    return {label, 14, [=](QPainter& painter, const QRectF& swatch, const MapColours& colours) {
                paintMeter(painter, swatch.adjusted(0, 7, 0, -7), 0.65, colours.*colour, colours);
            }};
}

ForestKeyEntry threatEntry(const QString& label, ThreatMark::Kind kind, double width, double radius)
{
    return {label, width, [=](QPainter& painter, const QRectF& swatch, const MapColours& colours) {
                const double y = swatch.center().y();
                QLineF line(swatch.left(), y, swatch.right() - 3, y);
                if (kind == ThreatMark::Kind::Zone) {
                    line.setP2(swatch.center());
                } else if (kind == ThreatMark::Kind::Shot) {
                    line.translate(line.dx(), 0);
                }
                paintThreat(painter, {kind, line, radius, 0.5}, colours);
            }};
}

ForestKeyEntry itemEntry(const QString& label, ItemMark::Kind kind, double radius)
{
    return {label, 12, [=](QPainter& painter, const QRectF& swatch, const MapColours& colours) {
                paintItem(painter, kind, swatch.center(), radius, colours);
            }};
}

void paintLetterSwatch(QPainter& painter, const QRectF& swatch, const MapColours& colours)
{
    paintLetter(painter, swatch.center(), 5, colours);
}

void paintLeashSwatch(QPainter& painter, const QRectF& swatch, const MapColours& colours)
{
    painter.setPen(QPen(colours.leashed, 1));
    painter.drawLine(QLineF(swatch.left(), swatch.bottom() - 5, swatch.right(), swatch.top() + 5));
}

void paintCircleSwatch(QPainter& painter, const QRectF& swatch, const MapColours& colours)
{
    paintLegendCircle(painter, swatch.center(), 6, colours.wildRim);
}

bool anyHasBodies(const std::vector<const ForestFrame*>& frames)
{
    return std::ranges::any_of(frames, [](const ForestFrame* frame) { return hasBodies(*frame); });
}

} // namespace

std::vector<ForestKeyEntry> keyFor(const std::vector<const ForestFrame*>& frames,
                                   const ForestLook& look)
{

    const bool bodies = anyHasBodies(frames);
    const bool witch = bodies || std::ranges::any_of(frames, [](const ForestFrame* frame) {
                           return frame->witch.has_value();
                       });
    const bool legends = std::ranges::any_of(
        frames, [](const ForestFrame* frame) { return !frame->legends.empty(); });

    std::vector<ForestKeyEntry> key;
    const auto add = [&key](bool drawn, ForestKeyEntry entry) {
        if (drawn) {
            key.push_back(std::move(entry));
        }
    };
    add(true, {witch ? "soundsystem" : "soundsystem and its health", 12, paintSoundsystemSwatch});
    add(true, glyphEntry("fallen", Glyph::Ruin, 4));
    add(!witch, {"party area", 12, paintPartySwatch});
    add(look.showWild, glyphEntry("wild", Glyph::Wild, 2));
    add(true, {witch ? "enraged" : "enraged young, adult, legend", 28, paintLevels});
    add(!bodies, glyphEntry("stalled", Glyph::Stalled, 4.2));
    add(!witch && look.trails, {"march", 18, paintMarchSwatch});
    add(witch, glyphEntry("happy", Glyph::Happy, 3.8));
    add(witch, glyphEntry("leashed", Glyph::Leashed, 4));
    add(witch, glyphEntry("dazed", Glyph::Dazed, 3.2));
    add(witch, glyphEntry("witch", Glyph::Witch, 5));
    add(witch || legends, {"fight", 12, paintFightSwatch});
    add(witch && legends, glyphEntry("legend asleep", Glyph::SleepingLegend, 4.5));
    add(witch && legends, glyphEntry("restless", Glyph::RestlessLegend, 4.5));
    add(witch && legends, glyphEntry("angry", Glyph::AngryLegend, 4.5));
    add(legends, glyphEntry(witch ? "happy" : "happy legend", Glyph::HappyLegend, 4.5));
    add(bodies, itemEntry("relic", ItemMark::Kind::Relic, 4));
    return key;
}

std::vector<ForestKeyEntry> closeKeyFor(const std::vector<const ForestFrame*>& frames)
{
    if (!anyHasBodies(frames)) {
        return {};
    }
    using Threat = ThreatMark::Kind;
    std::vector<ForestKeyEntry> key{
        tokenEntry("wild", Glyph::Wild),
        tokenEntry("enraged", Glyph::Enraged),
        tokenEntry("happy", Glyph::Happy),
        tokenEntry("leashed", Glyph::Leashed),
        tokenEntry("dazed", Glyph::Dazed),
        meterEntry("health", &MapColours::happy),
        meterEntry("affection", &MapColours::affection),
        threatEntry("wind-up", Threat::Aim, 20, 0),
        threatEntry("charge", Threat::Lane, 20, 4.5),
        threatEntry("area blow", Threat::Zone, 13, 6),
        threatEntry("shot", Threat::Shot, 16, 0),
        threatEntry("beam", Threat::Beam, 16, 2.5),
        {"letter", 11, paintLetterSwatch},
        {"leash", 10, paintLeashSwatch},
        itemEntry("rune", ItemMark::Kind::Rune, 1.7),
        itemEntry("sigil", ItemMark::Kind::Sigil, 4.5),
    };
    if (!frames.front()->stage) {
        key.push_back(itemEntry("berry", ItemMark::Kind::Berry, 7));
        key.push_back(itemEntry("relic", ItemMark::Kind::Relic, 4));
        key.push_back({"legend's circle", 14, paintCircleSwatch});
    }
    return key;
}

} // namespace soundcheck
