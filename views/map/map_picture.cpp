#include "views/map/map_picture.h"

#include "views/map/follower.h"
#include "views/map/map_key.h"
#include "views/map/overlay_painter.h"

#include <QPainter>

namespace soundcheck {
namespace {

constexpr int gap = 6;
constexpr int narrowestPair = 480;   // Any narrower, as on a phone, and the maps are stacked.
constexpr double panelAspect = 0.78; // Height to width.

std::unique_ptr<MapPainter> painterFor(const MapPanel& panel)
{
    return makeMapPainter(panel.look, Caching::Off);
}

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

Camera cameraOf(const MapPicture& picture, const Frame& frame, const Framing& framing)
{
    Camera camera =
        cameraFor(framing, painterFor(picture.panels.front())->cameraOnAction(framesOf(picture)));
    if (framing.subject) {
        camera.centre = placeOf(frame, *framing.subject).value_or(camera.centre);
    }
    return camera;
}

int rowHeightOf(QSize grid, int width)
{
    return qRound(panelAspect * width / std::max(1.25, 1.0 * grid.width())) + gap;
}

std::vector<KeyEntry> keyOf(const MapPicture& picture, int width, const Framing& framing)
{
    const MapPanel& first = picture.panels.front();
    const QSize grid = gridOf(picture, width);
    const QRect viewport(0, 0, (width + gap) / grid.width() - gap, rowHeightOf(grid, width) - gap);
    const Projection view(cameraOf(picture, first.frame, framing), viewport);
    const std::unique_ptr<MapPainter> painter = painterFor(first);
    return painter->closeness(first.frame, view) > 0.5 ? painter->closeKey(framesOf(picture))
                                                       : painter->key(framesOf(picture));
}

void paintPanel(QPainter& painter, const MapPanel& panel, const Projection& view,
                const Theme& theme)
{
    const MapScene scene{panel.frame, view, theme};
    const std::unique_ptr<MapPainter> map = painterFor(panel);
    painter.save();
    painter.setClipRect(view.viewport(), Qt::IntersectClip);
    map->paintGround(painter, scene);
    map->paintMarks(painter, scene, std::nullopt);
    paintHeader(painter, scene, {panel.name, theme.colour(panel.colour), panel.frame.readings});

    paintScaleBar(painter, scene);
    painter.restore();
}

} // namespace

void paintMaps(QPainter& painter, const QRect& rect, const MapPicture& picture, const Theme& theme,
               const Framing& framing)
{
    const QSize grid = gridOf(picture, rect.width());
    const QSize pitch((rect.width() + gap) / grid.width(), rect.height() / grid.height());
    for (int index = 0; index < std::ssize(picture.panels); ++index) {
        const QPoint corner(index % grid.width() * pitch.width(),
                            index / grid.width() * pitch.height());
        const QRect viewport(rect.topLeft() + corner, pitch - QSize(gap, gap));
        if (const MapPanel& panel = picture.panels[index]; panel.frame.terrain) {
            paintPanel(painter, panel, {cameraOf(picture, panel.frame, framing), viewport}, theme);
        }
    }
}

void paintMapPicture(QPainter& painter, const QRect& rect, const MapPicture& picture,
                     const Theme& theme, const Framing& framing)
{
    if (picture.panels.empty()) {
        return;
    }
    const std::vector<KeyEntry> key = keyOf(picture, rect.width(), framing);
    const QRect keyRect = rect.adjusted(0, rect.height() - keyHeight(key, rect.width()), 0, 0);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    paintMaps(painter, rect.adjusted(0, 0, 0, -keyRect.height()), picture, theme, framing);
    paintKey(painter, keyRect, key, theme);
    painter.restore();
}

int mapsHeight(const MapPicture& picture, int width)
{
    const QSize grid = gridOf(picture, width);
    return grid.height() * rowHeightOf(grid, width);
}

Framing heldStill(const MapPicture& picture, const Framing& framing)
{
    if (framing.subject || framing.centre) {
        return framing;
    }
    const Camera camera = cameraOf(picture, picture.panels.front().frame, framing);
    return {{}, camera.centre, camera.extent.x, camera.extent.z};
}

int mapPictureHeight(const MapPicture& picture, int width, const Framing& framing)
{
    if (picture.panels.empty()) {
        return 0;
    }
    return mapsHeight(picture, width) + keyHeight(keyOf(picture, width, framing), width);
}

} // namespace soundcheck
