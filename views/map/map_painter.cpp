#include "views/map/map_painter.h"

#include "views/map/ground_painter.h"
#include "views/map/map_key.h"
#include "views/map/mark_painter.h"
#include "views/map/overlay_painter.h"

#include <QPainter>

namespace soundcheck {
namespace {

constexpr int gap = 6;
constexpr int narrowestPair = 480;   // Any narrower, as on a phone, and the maps are stacked.
constexpr double panelAspect = 0.78; // Height to width.

/// Columns and rows.
QSize gridOf(const MapPicture& picture, int width)
{
    const int panels = std::max(1, static_cast<int>(picture.panels.size()));
    if (width < narrowestPair) {
        return {1, panels};
    }
    const int columns = panels > 3 ? 2 : panels;
    return {columns, (panels + columns - 1) / columns};
}

std::vector<const Frame*> framesOf(const MapPicture& picture)
{
    std::vector<const Frame*> frames;
    frames.reserve(picture.panels.size());
    for (const MapPanel& panel : picture.panels) {
        frames.push_back(&panel.frame);
    }
    return frames;
}

std::vector<KeyEntry> keyOf(const MapPicture& picture)
{
    return keyFor(framesOf(picture), picture.panels.front().look);
}

void paintPanel(QPainter& painter, const MapPanel& panel, const Projection& view,
                const Theme& theme)
{
    const MapScene scene{panel.frame, panel.look, mapColours(theme, panel.look), view};
    painter.save();
    painter.setClipRect(view.viewport(), Qt::IntersectClip);
    paintGround(painter, scene);
    paintMarks(painter, scene);
    paintHeader(painter, scene, {panel.name, theme.colour(panel.colour), panel.frame.readings});
    paintEnding(painter, scene);
    paintScaleBar(painter, scene);
    painter.restore();
}

} // namespace

void paintMapPicture(QPainter& painter, const QRect& rect, const MapPicture& picture,
                     const Theme& theme)
{
    if (picture.panels.empty()) {
        return;
    }
    const std::vector<KeyEntry> key = keyOf(picture);
    const QRect keyRect = rect.adjusted(0, rect.height() - keyHeight(key, rect.width()), 0, 0);
    const QSize grid = gridOf(picture, rect.width());
    const QSize pitch((rect.width() + gap) / grid.width(),
                      (rect.height() - keyRect.height()) / grid.height());
    const Camera camera = cameraOnAction(framesOf(picture));

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (int index = 0; index < std::ssize(picture.panels); ++index) {
        const QPoint corner(index % grid.width() * pitch.width(),
                            index / grid.width() * pitch.height());
        const QRect viewport(rect.topLeft() + corner, pitch - QSize(gap, gap));
        if (picture.panels[index].frame.terrain) {
            paintPanel(painter, picture.panels[index], Projection(camera, viewport), theme);
        }
    }
    paintKey(painter, keyRect, key, mapColours(theme, picture.panels.front().look));
    painter.restore();
}

int mapPictureHeight(const MapPicture& picture, int width)
{
    if (picture.panels.empty()) {
        return 0;
    }
    const QSize grid = gridOf(picture, width);
    const int rowHeight = qRound(panelAspect * width / std::max(1.25, 1.0 * grid.width())) + gap;
    return grid.height() * rowHeight + keyHeight(keyOf(picture), width);
}

} // namespace soundcheck
