#include "views/map/camera.h"
#include "model/lab/watching/guest_map.h"

#include <algorithm>

namespace soundcheck {
namespace {

constexpr double closestExtent = 20; // Metres.
constexpr double widestExtent = 60'000;
constexpr QMarginsF clearOfOverlays(6, 34, 6, 6);

/// Symbols have their usual size at this many pixels to the metre.
constexpr double usualScale = 0.3;

double symbolScaleAt(double scale)
{
    // In steps, so that a zoom needs only a few sizes of each sprite.
    constexpr double steps = 8;
    return std::round(std::clamp(std::pow(scale / usualScale, 0.4), 0.6, 2.4) * steps) / steps;
}

Point roundedTo(Point place, double step)
{
    return Point{std::round(place.x / step), std::round(place.z / step)} * step;
}

/// Fights under different presets drift apart, and the one camera must hold them all.
std::optional<Camera> cameraOnStages(std::span<const Frame* const> frames)
{
    constexpr double roomForTokens = 1.15; // They are larger than the bodies that a stage holds.
    QRectF all;
    for (const Frame* frame : frames) {
        if (const std::optional<FightMark>& stage = frame->stage) {
            const double half = std::max(roomForTokens * stage->radius, closestExtent / 2);
            all |= QRectF(stage->position.x - half, stage->position.z - half, 2 * half, 2 * half);
        }
    }
    if (all.isNull()) {
        return std::nullopt;
    }
    return Camera{{all.center().x(), all.center().y()}, {all.width(), all.height()}};
}

} // namespace

Camera Camera::zoomed(double factor, Point anchor) const
{
    const double size = std::max(extent.x, extent.z);
    const double shrink = std::clamp(size / factor, closestExtent, widestExtent) / size;
    return {anchor + (centre - anchor) * shrink, extent * shrink};
}

Camera cameraAround(std::span<const Point> places, double margin)
{
    Point least;
    Point most;
    for (const Point place : places) {
        least = {std::min(least.x, place.x), std::min(least.z, place.z)};
        most = {std::max(most.x, place.x), std::max(most.z, place.z)};
    }
    return {(least + most) * 0.5, most - least + Point{margin, margin} * 2};
}

Camera cameraOnAction(std::span<const Frame* const> frames)
{
    if (const std::optional<Camera> onStages = cameraOnStages(frames)) {
        return *onStages;
    }
    std::vector<Point> places;
    double areaWidth = closestExtent;
    for (const Frame* frame : frames) {
        if (!frame->terrain) {
            continue;
        }
        const Terrain& terrain = *frame->terrain;
        areaWidth = std::max(areaWidth, terrain.areaWidth);
        for (std::size_t area = 0; area < frame->areas.size(); ++area) {
            if (isGuestMap(*frame)) {
                std::ranges::copy(terrain.areas[area].outline, std::back_inserter(places));
            } else if (frame->areas[area] != AreaState::Wild) {
                places.push_back(terrain.areas[area].site);
            }
        }
        if (frame->witch) {
            // Rounded, so that the camera does not creep after her every step.
            places.push_back(roundedTo(frame->witch->position, areaWidth / 2));
        }
    }
    Camera camera = cameraAround(places, 0.6 * areaWidth);
    const double leastExtent = 3.5 * areaWidth;
    camera.extent = {std::max(camera.extent.x, leastExtent),
                     std::max(camera.extent.z, leastExtent)};
    return camera;
}

Projection::Projection(const Camera& camera, const QRectF& viewport) : m_viewport(viewport)
{
    const QRectF stage = viewport.marginsRemoved(clearOfOverlays);
    m_scale = std::min(std::max(stage.width(), 1.0) / camera.extent.x,
                       std::max(stage.height(), 1.0) / camera.extent.z);
    m_symbolScale = symbolScaleAt(m_scale);
    m_origin = stage.center() - QPointF(camera.centre.x, camera.centre.z) * m_scale;
}

Point Projection::extentShown() const
{
    const QSizeF stage = m_viewport.marginsRemoved(clearOfOverlays).size().expandedTo({1, 1});
    return {stage.width() / m_scale, stage.height() / m_scale};
}

Camera cameraFor(const Framing& framing, Camera onAction)
{
    onAction.centre = framing.centre.value_or(onAction.centre);
    if (framing != Framing()) {
        const double metres = framing.metres.value_or(fightExtent.x);
        // Otherwise so low that only the width decides the scale.
        onAction.extent = {metres, framing.metresDown.value_or(metres / 100)};
    }
    return onAction;
}

QPolygonF Projection::toScreen(std::span<const Point> places) const
{
    QPolygonF pixels;
    pixels.reserve(std::ssize(places));
    for (const Point place : places) {
        pixels.append(toScreen(place));
    }
    return pixels;
}

Point Projection::toGround(QPointF pixel) const
{
    const QPointF metres = (pixel - m_origin) / m_scale;
    return {metres.x(), metres.y()};
}

} // namespace soundcheck
