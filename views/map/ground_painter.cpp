#include "views/map/ground_painter.h"

#include "views/map/drawing.h"

#include <QPainter>

#include <map>
#include <numeric>

namespace soundcheck {
namespace {

/// Narrower than this, in pixels, areas lose their borders and then their words.
constexpr double leastWidthForBorders = 9;
constexpr double leastWidthForWords = 30;

double areaPixels(const MapScene& scene)
{
    return scene.frame.terrain->areaWidth * scene.view.scale();
}

QColor fillOf(const MapScene& scene, std::size_t area)
{
    const MapColours& colours = scene.colours;
    switch (scene.frame.areas[area]) {
    case AreaState::Party:
        return colours.party;
    case AreaState::Fallen:
        return colours.ruin;
    case AreaState::Next:
    case AreaState::AfterNext:
        return colours.clearing;
    case AreaState::Wild:
        break;
    }
    // Any scramble will do, as long as neighbours seldom match.
    const auto scrambled = static_cast<std::uint32_t>(area * area * 2654435761U) >> 24;
    return colours.forest[scrambled % colours.forest.size()];
}

void paintAreas(QPainter& painter, const MapScene& scene)
{
    const QRectF& viewport = scene.view.viewport();
    std::map<QRgb, std::vector<QPolygonF>> outlinesByFill;
    for (std::size_t area = 0; area < scene.frame.areas.size(); ++area) {
        QPolygonF outline = scene.view.toScreen(scene.frame.terrain->areas[area].outline);
        if (viewport.intersects(outline.boundingRect())) {
            outlinesByFill[fillOf(scene, area).rgb()].push_back(std::move(outline));
        }
    }
    // A pen of one device pixel is three times as fast as any wider one.
    const QPen border(scene.colours.border, paintsPixels(painter) ? 0 : 1);
    const bool bordered = areaPixels(scene) >= leastWidthForBorders;
    painter.setPen(bordered ? border : QPen(Qt::NoPen));
    painter.setRenderHint(QPainter::Antialiasing, bordered);
    for (const auto& [fill, outlines] : outlinesByFill) {
        painter.setBrush(QColor(fill));
        for (const QPolygonF& outline : outlines) {
            drawPolygonWithin(painter, outline, viewport);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void paintHomeDisc(QPainter& painter, const MapScene& scene)
{
    const Terrain& terrain = *scene.frame.terrain;
    if (terrain.homeDisc > 0) {
        const QPolygonF disc =
            circleOutline(scene.view.toScreen(Point{}), terrain.homeDisc * scene.view.scale());
        drawPolylineWithin(painter, disc, scene.view.viewport(),
                           QPen(faded(scene.colours.text, 0.16), 1));
    }
}

/// The light's opacity at a share of its reach.
double glowAt(const MapScene& scene, double share)
{
    return scene.look.glowStrength * std::pow(1 - share, 1.6);
}

void paintSmoothGlow(QPainter& painter, const MapScene& scene, QPointF centre, double reach)
{
    constexpr int stops = 6;
    QRadialGradient light(centre, reach);
    for (int stop = 0; stop <= stops; ++stop) {
        const double share = static_cast<double>(stop) / stops;
        light.setColorAt(share, faded(scene.colours.glow, glowAt(scene, share)));
    }
    painter.fillRect((squareAround(centre, reach) & scene.view.viewport()).toRect(), light);
}

/// Stacked discs: Qt gives every SVG file's gradients the same ids, which clash within one page.
void paintSteppedGlow(QPainter& painter, const MapScene& scene, QPointF centre, double reach)
{
    constexpr int discs = 12;
    for (int disc = 0; disc < discs; ++disc) {
        const double radius = reach * (1 - std::sqrt((disc + 0.5) / discs));
        if (scene.shows(centre, radius)) {
            painter.drawEllipse(centre, radius, radius);
        } else {
            drawPolygonWithin(painter, circleOutline(centre, radius), scene.view.viewport());
        }
    }
}

void paintGlows(QPainter& painter, const MapScene& scene)
{
    const double reach = scene.look.glowReach * scene.view.scale();
    if (reach < 1 || scene.look.glowStrength <= 0) {
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(scene.colours.glow, glowAt(scene, 0) / 10));
    const auto paintGlow = paintsPixels(painter) ? paintSmoothGlow : paintSteppedGlow;
    for (const SoundsystemMark& soundsystem : scene.frame.soundsystems) {
        const QPointF centre = scene.view.toScreen(soundsystem.position);
        if (!soundsystem.fellAt && scene.shows(centre, -reach)) {
            paintGlow(painter, scene, centre, reach);
        }
    }
}

void paintComingArea(QPainter& painter, const MapScene& scene, const AreaShape& area, bool next)
{
    QPolygonF outline = scene.view.toScreen(area.outline);
    if (outline.isEmpty()) {
        return;
    }
    const QColor colour = faded(scene.colours.next, next ? 0.95 : 0.5);
    const QPointF middle =
        std::accumulate(outline.begin(), outline.end(), QPointF()) / outline.size();
    outline.append(outline.first());
    drawPolylineWithin(painter, outline, scene.view.viewport(), dashedPen(colour));
    if (areaPixels(scene) >= leastWidthForWords && scene.shows(middle, 16)) {
        drawLabel(painter, squareAround(middle, 16), next ? "next" : "then", mapFont(), colour);
    }
}

} // namespace

void paintGround(QPainter& painter, const MapScene& scene)
{
    painter.fillRect(scene.view.viewport(), scene.colours.beyond);
    paintAreas(painter, scene);
    paintHomeDisc(painter, scene);
    paintGlows(painter, scene);
    for (std::size_t area = 0; area < scene.frame.areas.size(); ++area) {
        const AreaState state = scene.frame.areas[area];
        if (state == AreaState::Next || state == AreaState::AfterNext) {
            paintComingArea(painter, scene, scene.frame.terrain->areas[area],
                            state == AreaState::Next);
        }
    }
}

const QPixmap& GroundCache::pictureOf(const MapScene& scene, double pixelRatio)
{
    Key key{scene.frame.terrain, scene.frame.areas, scene.look,
            scene.colours,       scene.view,        pixelRatio};
    if (key != m_key) {
        m_key = std::move(key);
        const QSize size = (scene.view.viewport().size() * pixelRatio).toSize();
        if (m_picture.size() != size) {
            m_picture = QPixmap(size);
        }
        m_picture.setDevicePixelRatio(pixelRatio);
        QPainter painter(&m_picture);
        paintGround(painter, scene);
    }
    return m_picture;
}

} // namespace soundcheck
