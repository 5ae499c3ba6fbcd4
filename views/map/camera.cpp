#include "views/map/camera.h"

#include <algorithm>

namespace soundcheck {
namespace {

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
