#include "views/games/coven_rush/map/ground_painter.h"

#include "model/base/random.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "views/games/coven_rush/map/sprites.h"
#include "views/map/drawing.h"

#include <QPainter>

#include <map>
#include <numeric>

namespace soundcheck {
namespace {

/// Narrower than this, in pixels, areas lose their borders and then their words.
constexpr double leastWidthForBorders = 9;
constexpr double leastWidthForWords = 30;

double areaPixels(const ForestScene& scene)
{
    return scene.frame.terrain->areaWidth * scene.view.scale();
}

QColor fillOf(const ForestScene& scene, std::size_t area)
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

void paintAreas(QPainter& painter, const ForestScene& scene)
{
    const QRectF& viewport = scene.view.viewport();
    std::map<QRgb, std::vector<QPolygonF>> outlinesByFill;
    for (std::size_t area = 0; area < scene.frame.areas.size(); ++area) {
        QPolygonF outline = scene.view.toScreen(scene.frame.terrain->areas[area].outline);
        if (viewport.intersects(outline.boundingRect())) {
            outlinesByFill[fillOf(scene, area).rgb()].push_back(std::move(outline));
        }
    }
    const auto drawAreas = [&](bool filled) {
        for (const auto& [fill, outlines] : outlinesByFill) {
            painter.setBrush(filled ? QBrush(QColor(fill)) : QBrush());
            for (const QPolygonF& outline : outlines) {
                drawPolygonWithin(painter, outline, viewport);
            }
        }
    };
    const bool bordered = areaPixels(scene) >= leastWidthForBorders;
    const bool pixels = paintsPixels(painter);
    if (pixels || !bordered) {
        // Rough fills are several times as fast, and the borders hide their steps.
        painter.setPen(Qt::NoPen);
        painter.setRenderHint(QPainter::Antialiasing, false);
        drawAreas(true);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (bordered) {
        // A pen of one device pixel is three times as fast as any wider one.
        painter.setPen(QPen(scene.colours.border, pixels ? 0 : 1));
        drawAreas(!pixels);
    }
}

void paintHomeDisc(QPainter& painter, const ForestScene& scene)
{
    const ForestTerrain& terrain = *scene.frame.terrain;
    if (terrain.homeDisc > 0) {
        const QPolygonF disc =
            circleOutline(scene.view.toScreen(Point{}), terrain.homeDisc * scene.view.scale());
        drawPolylineWithin(painter, disc, scene.view.viewport(),
                           QPen(faded(scene.colours.text, 0.16), 1));
    }
}

/// The light's opacity at a share of its reach.
double glowAt(const ForestScene& scene, double share)
{
    // From close by it would fill the map and wash out the fight.
    return scene.look.glowStrength * (1 - scene.closeness()) * std::pow(1 - share, 1.6);
}

void paintSmoothGlow(QPainter& painter, const ForestScene& scene, QPointF centre, double reach)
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
void paintSteppedGlow(QPainter& painter, const ForestScene& scene, QPointF centre, double reach)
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

void paintGlows(QPainter& painter, const ForestScene& scene)
{
    const double reach = scene.look.glowReach * scene.view.scale();
    if (reach < 1 || glowAt(scene, 0) <= 0) {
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

/// Tufts of grass at fixed places, by which the eye sees that a camera is moving over bare ground.
void paintGrass(QPainter& painter, const ForestScene& scene)
{
    constexpr double leastPitchPixels = 55;
    constexpr double finestPitch = 8; // Metres.
    const double pitch =
        finestPitch *
        std::exp2(std::max(
            0.0, std::ceil(std::log2(leastPitchPixels / (finestPitch * scene.view.scale())))));
    const Point first = scene.view.toGround(scene.view.viewport().topLeft()) * (1 / pitch);
    const Point last = scene.view.toGround(scene.view.viewport().bottomRight()) * (1 / pitch);
    const double height = std::min(2.2 * std::sqrt(scene.view.scale()), 9.0);
    QList<QLineF> blades;
    for (int row = qFloor(first.z); row <= qFloor(last.z); ++row) {
        for (int column = qFloor(first.x); column <= qFloor(last.x); ++column) {
            const Draw draw = Draw(row, Purpose::StartPlace).of(column);
            const QPointF root =
                scene.view.toScreen(Point{column + draw.unit(), row + draw.of(1).unit()} * pitch);
            for (const double lean : {-0.6, 0.0, 0.6}) {
                blades.append({root + QPointF(lean * height / 2, 0),
                               root + QPointF(lean, std::abs(lean) / 2 - 1) * height});
            }
        }
    }
    painter.setPen(QPen(faded(scene.colours.text, 0.13 * scene.closeness()), 1));
    painter.drawLines(blades);
}

void paintBushes(QPainter& painter, const ForestScene& scene)
{
    const double radius = std::max(0.8 * scene.view.scale(), 1.9 * std::sqrt(scene.view.scale()));
    std::vector<QPointF> centres;
    for (const Point bush : scene.frame.terrain->bushes) {
        if (const QPointF centre = scene.view.toScreen(bush); scene.shows(centre, -2 * radius)) {
            centres.push_back(centre);
        }
    }
    paintCopies(painter, centres, 1.5 * radius, [&](QPainter& canvas, QPointF centre) {
        canvas.setPen(Qt::NoPen);
        canvas.setBrush(faded(scene.colours.bush, scene.closeness()));
        for (const QPointF lobe : {QPointF(-0.6, 0.3), QPointF(0.6, 0.3), QPointF(0, -0.4)}) {
            canvas.drawEllipse(centre + lobe * radius, radius * 0.85, radius * 0.85);
        }
    });
}

void paintComingArea(QPainter& painter, const ForestScene& scene, const AreaShape& area, bool next)
{
    QPolygonF outline = scene.view.toScreen(area.outline);
    if (outline.isEmpty()) {
        return;
    }
    const QPointF middle =
        std::accumulate(outline.begin(), outline.end(), QPointF()) / outline.size();
    outline.append(outline.first());
    drawPolylineWithin(painter, outline, scene.view.viewport(),
                       dashedPen(faded(scene.colours.next, next ? 0.95 : 0.5)));
    if (areaPixels(scene) >= leastWidthForWords && scene.shows(middle, 16)) {
        drawLabel(painter, squareAround(middle, 16), next ? "next" : "then", mapFont(),
                  faded(scene.colours.next, next ? 1 : 0.8));
    }
}

} // namespace

void paintGround(QPainter& painter, const ForestScene& scene)
{
    painter.fillRect(scene.view.viewport(), scene.colours.beyond);
    paintAreas(painter, scene);
    paintHomeDisc(painter, scene);
    paintGlows(painter, scene);
    if (scene.closeness() > 0) {
        paintGrass(painter, scene);
        paintBushes(painter, scene);
    }
    for (std::size_t area = 0; area < scene.frame.areas.size(); ++area) {
        const AreaState state = scene.frame.areas[area];
        if (state == AreaState::Next || state == AreaState::AfterNext) {
            paintComingArea(painter, scene, scene.frame.terrain->areas[area],
                            state == AreaState::Next);
        }
    }
}

void GroundCache::paint(QPainter& painter, const ForestScene& scene)
{
    const double pixelRatio = painter.device()->devicePixelRatioF();
    const Key key{scene.frame.terrain, scene.frame.areas, scene.look,
                  scene.colours,       scene.view,        pixelRatio};
    if (std::exchange(m_key, key) != key) {
        // Under a moving camera a picture would be used once, and only add its copying.
        m_isPainted = false;
        painter.save();
        paintSmoothlyWithin(painter, scene.view.viewport());
        paintGround(painter, scene);
        painter.restore();
        return;
    }
    if (!std::exchange(m_isPainted, true)) {
        const QSize size = (scene.view.viewport().size() * pixelRatio).toSize();
        if (m_picture.size() != size) {
            m_picture = QPixmap(size);
        }
        m_picture.setDevicePixelRatio(pixelRatio);
        QPainter own(&m_picture);
        paintSmoothlyWithin(own, scene.view.viewport());
        paintGround(own, scene);
    }
    painter.drawPixmap(0, 0, m_picture);
}

} // namespace soundcheck
