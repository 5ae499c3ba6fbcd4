#include "views/games/coven_rush/map/forest_overlays.h"

#include "views/games/coven_rush/map/body_painter.h"
#include "views/map/drawing.h"
#include "views/map/overlay_painter.h"

#include <QPainter>

namespace soundcheck {
namespace {

constexpr double locatorSide = 64;

bool showsLocator(const ForestScene& scene)
{
    const QRectF& viewport = scene.view.viewport();
    return scene.closeness() > 0 && !scene.frame.stage && viewport.width() >= 5 * locatorSide &&
           viewport.height() >= overlay::secondRow + locatorSide + 40;
}

QRectF locatorBox(const ForestScene& scene)
{
    const QRectF& viewport = scene.view.viewport();
    return {viewport.right() - overlay::inset - locatorSide, viewport.top() + overlay::secondRow,
            locatorSide, locatorSide};
}

bool showsCaption(const ForestFrame& frame)
{
    return frame.witch && frame.witch->body && !frame.witch->task.empty() && frame.ending.empty();
}

QColor locatorColour(const ForestScene& scene, int area)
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

void paintCaption(QPainter& painter, const ForestScene& scene)
{
    if (!showsCaption(scene.frame)) {
        return;
    }
    const std::optional<WitchMark>& witch = scene.frame.witch;
    const QRectF& viewport = scene.view.viewport();
    const QFont font = mapFont(12, QFont::DemiBold);
    const double hits = hitsWidth(*witch->body);
    const double indent = overlay::padding + (hits > 0 ? hits + 4 : 0);
    const double room = viewport.width() - 2 * overlay::inset - indent - overlay::padding -
                        (showsLocator(scene) ? locatorSide + 4 : 0);
    const QString text = elided(QString::fromStdString(witch->task), font, room);
    const QRectF chip = secondRowBox(scene.view, indent + textWidth(text, font) + overlay::padding);
    drawChip(painter, chip, scene.colours.chip);
    paintHits(painter, {chip.left() + overlay::padding - 2, chip.center().y()}, *witch->body,
              scene.colours);
    drawLabel(painter, chip.adjusted(indent, 0, 0, 0), text, font, scene.colours.witch,
              Qt::AlignLeft);
}

void paintLocator(QPainter& painter, const ForestScene& scene)
{
    if (!showsLocator(scene)) {
        return;
    }
    const ForestTerrain& terrain = *scene.frame.terrain;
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

std::vector<QRectF> overlayBoxes(const ForestScene& scene)
{
    std::vector<QRectF> boxes =
        overlayBoxes(scene.view, !scene.frame.ending.empty() || showsCaption(scene.frame));
    if (showsLocator(scene)) {
        boxes.push_back(locatorBox(scene));
    }
    return boxes;
}

} // namespace soundcheck
