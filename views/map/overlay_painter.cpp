#include "views/map/overlay_painter.h"

#include "model/base/text.h"
#include "views/map/body_painter.h"
#include "views/map/drawing.h"

#include <QPainter>

namespace soundcheck {
namespace {

constexpr double inset = 8;
constexpr double headerHeight = 26;
constexpr double padding = 10;
constexpr double secondRow = inset + headerHeight + 4;
constexpr double secondRowHeight = 22;
constexpr double locatorSide = 64;
constexpr double longestScaleBar = 80;
constexpr double scaleLabelWidth = 45;

QString readingsWithin(std::vector<std::string> readings, const QFont& font, double width)
{
    for (; !readings.empty(); readings.pop_back()) {
        QString text = QString::fromStdString(join(readings, "  ·  "));
        if (textWidth(text, font) <= width) {
            return text;
        }
    }
    return {};
}

bool showsLocator(const MapScene& scene)
{
    const QRectF& viewport = scene.view.viewport();
    return scene.closeness() > 0 && !scene.frame.stage && viewport.width() >= 5 * locatorSide &&
           viewport.height() >= secondRow + locatorSide + 40;
}

QRectF locatorBox(const MapScene& scene)
{
    const QRectF& viewport = scene.view.viewport();
    return {viewport.right() - inset - locatorSide, viewport.top() + secondRow, locatorSide,
            locatorSide};
}

bool showsCaption(const Frame& frame)
{
    return frame.witch && frame.witch->body && !frame.witch->task.empty() && frame.ending.empty();
}

QRectF secondRowBox(const MapScene& scene, double width)
{
    return {scene.view.viewport().topLeft() + QPointF(inset, secondRow),
            QSizeF(width, secondRowHeight)};
}

QColor locatorColour(const MapScene& scene, int area)
{
    const MapColours& colours = scene.colours;
    if (scene.frame.areas[area] == AreaState::Party) {
        const bool besieged = std::ranges::count(scene.frame.sieges, area, &SiegeMark::area) > 0;
        return besieged ? colours.enraged : colours.happy;
    }
    return faded(scene.frame.areas[area] == AreaState::Fallen ? colours.mutedText : colours.next,
                 0.4);
}

} // namespace

void paintHeader(QPainter& painter, const MapScene& scene, const MapHeader& header)
{
    constexpr double nameIndent = 24;
    constexpr double gap = 14;
    constexpr double widthKeptForName = 200; // On a narrow map, the name matters most.
    const QRectF& viewport = scene.view.viewport();
    const QFont nameFont = mapFont(13, QFont::DemiBold);
    const QFont readingFont = mapFont(12);

    const double room = viewport.width() - 2 * inset - nameIndent - padding;
    const QString name =
        elided(QString::fromStdString(header.name).simplified(), nameFont,
               std::max(0.7 * room, std::min(room, widthKeptForName)), Qt::ElideMiddle);
    const double nameWidth = textWidth(name, nameFont);
    const QString readings = readingsWithin(header.readings, readingFont, room - nameWidth - gap);
    const double readingsWidth = readings.isEmpty() ? 0 : gap + textWidth(readings, readingFont);

    const QRectF chip(viewport.left() + inset, viewport.top() + inset,
                      nameIndent + nameWidth + readingsWidth + padding, headerHeight);
    drawChip(painter, chip, scene.colours.chip);
    painter.setBrush(header.colour);
    painter.drawEllipse(QPointF(chip.left() + 13, chip.center().y()), 4.5, 4.5);
    drawLabel(painter, chip.adjusted(nameIndent, 0, 0, 0), name, nameFont, scene.colours.text,
              Qt::AlignLeft);
    drawLabel(painter, chip.adjusted(nameIndent + nameWidth + gap, 0, 0, 0), readings, readingFont,
              scene.colours.mutedText, Qt::AlignLeft);
}

void paintEnding(QPainter& painter, const MapScene& scene)
{
    if (scene.frame.ending.empty()) {
        return;
    }
    const QRectF& viewport = scene.view.viewport();
    const QFont font = mapFont(12, QFont::DemiBold);
    const QString text =
        elided(QString::fromStdString(scene.frame.ending + "  ·  " + clockTime(scene.frame.time)),
               font, viewport.width() - 2 * (inset + padding));
    const QRectF chip = secondRowBox(scene, textWidth(text, font) + 2 * padding);
    const bool anyStands = std::ranges::any_of(scene.frame.soundsystems,
                                               [](const auto& mark) { return !mark.fellAt; });
    drawChip(painter, chip, anyStands ? scene.colours.happy : scene.colours.enraged);
    drawLabel(painter, chip, text, font, scene.colours.chip);
}

void paintCaption(QPainter& painter, const MapScene& scene)
{
    if (!showsCaption(scene.frame)) {
        return;
    }
    const std::optional<WitchMark>& witch = scene.frame.witch;
    const QRectF& viewport = scene.view.viewport();
    const QFont font = mapFont(12, QFont::DemiBold);
    const double hits = hitsWidth(*witch->body);
    const double indent = padding + (hits > 0 ? hits + 4 : 0);
    const double room = viewport.width() - 2 * inset - indent - padding -
                        (showsLocator(scene) ? locatorSide + 4 : 0);
    const QString text = elided(QString::fromStdString(witch->task), font, room);
    const QRectF chip = secondRowBox(scene, indent + textWidth(text, font) + padding);
    drawChip(painter, chip, scene.colours.chip);
    paintHits(painter, {chip.left() + padding - 2, chip.center().y()}, *witch->body, scene.colours);
    drawLabel(painter, chip.adjusted(indent, 0, 0, 0), text, font, scene.colours.witch,
              Qt::AlignLeft);
}

void paintLocator(QPainter& painter, const MapScene& scene)
{
    if (!showsLocator(scene)) {
        return;
    }
    const Terrain& terrain = *scene.frame.terrain;
    const QRectF& viewport = scene.view.viewport();
    const Point here = scene.view.toGround(viewport.center());
    std::vector<int> woken;
    std::vector<Point> places{here};
    for (int area = 0; area < std::ssize(scene.frame.areas); ++area) {
        if (scene.frame.areas[area] != AreaState::Wild) {
            woken.push_back(area);
            places.push_back(terrain.areas[area].site);
        }
    }
    const Camera whole = cameraAround(places, terrain.areaWidth);
    const double scale = locatorSide / std::max(whole.extent.x, whole.extent.z);
    const QRectF box = locatorBox(scene);
    const auto toBox = [&](Point place) {
        return box.center() + QPointF(place.x - whole.centre.x, place.z - whole.centre.z) * scale;
    };

    painter.setOpacity(scene.closeness());
    drawChip(painter, box, scene.colours.chip);
    const double dot = std::clamp(0.3 * terrain.areaWidth * scale, 1.2, 3.5);
    for (const int area : woken) {
        painter.setBrush(locatorColour(scene, area));
        painter.drawEllipse(toBox(terrain.areas[area].site), dot, dot);
    }
    painter.setPen(QPen(scene.colours.text, 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(squareAround(toBox(here), 3.5));
    painter.setOpacity(1);
}

void paintScaleBar(QPainter& painter, const MapScene& scene)
{
    const double metres = roundStepWithin(longestScaleBar / scene.view.scale());
    const QPointF start = scene.view.viewport().bottomLeft() + QPointF(12, -13.5);
    const QPointF end = start + QPointF(metres * scene.view.scale(), 0);
    const QPointF tick(0, -4);
    painter.setPen(QPen(scene.colours.mutedText, 1));
    painter.drawPolyline(QPolygonF{start + tick, start, end, end + tick});
    const std::string label =
        metres >= 1000 ? exactNumber(metres / 1000) + " km" : exactNumber(metres) + " m";
    drawLabel(painter, QRectF(end + QPointF(6, -10), QSizeF(scaleLabelWidth, 16)),
              QString::fromStdString(label), mapFont(), scene.colours.mutedText, Qt::AlignLeft);
}

std::vector<QRectF> overlayBoxes(const MapScene& scene)
{
    constexpr double scaleBarHeight = 24;
    const QRectF& viewport = scene.view.viewport();
    const bool twoRows = !scene.frame.ending.empty() || showsCaption(scene.frame);
    const double headerBottom = twoRows ? secondRow + secondRowHeight : inset + headerHeight;
    std::vector<QRectF> boxes{
        {viewport.topLeft(), QSizeF(viewport.width(), headerBottom + 2)},
        {viewport.left(), viewport.bottom() - scaleBarHeight,
         2 * inset + longestScaleBar + scaleLabelWidth, scaleBarHeight},
    };
    if (showsLocator(scene)) {
        boxes.push_back(locatorBox(scene));
    }
    return boxes;
}

double roundStepWithin(double limit)
{
    const double power = std::pow(10, std::floor(std::log10(limit)));
    for (const double multiple : {5, 2}) {
        if (multiple * power <= limit) {
            return multiple * power;
        }
    }
    return power;
}

} // namespace soundcheck
