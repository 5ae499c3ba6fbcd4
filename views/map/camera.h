#pragma once

#include "model/lab/watching/framing.h"

#include <QPolygonF>
#include <QRectF>

#include <span>

namespace soundcheck {

/// The ground that a map must show. It knows nothing of pixels, so maps of any size can share it.
struct Camera {
    Point centre;
    Point extent{1000, 1000}; ///< Metres across and down.

    /// Closer by `factor`, within limits, with `anchor` staying where it is on screen.
    Camera zoomed(double factor, Point anchor) const;
    bool operator==(const Camera&) const = default;
};

/// In metres: the camera comes no closer.
constexpr double closestExtent = 20;
/// How much ground it takes to watch one fight.
constexpr Point fightExtent{80, 56};

inline Point between(Point from, Point to, double share)
{
    return from * (1 - share) + to * share;
}

/// The smallest camera that shows home and all the places, with a margin in metres round them.
Camera cameraAround(std::span<const Point> places, double margin);

/// The framing's centre and extent, where it has them. Finding its subject is left to the caller.
Camera cameraFor(const Framing& framing, Camera onAction);

/// A camera fitted into a rectangle of pixels, clear of the header.
class Projection {
public:
    Projection(const Camera& camera, const QRectF& viewport);

    const QRectF& viewport() const { return m_viewport; }
    /// Pixels to the metre.
    double scale() const { return m_scale; }
    /// Metres across and down, of the part that nothing covers.
    Point extentShown() const;
    /// How much larger than usual symbols are. They grow far more slowly than the ground.
    double symbolScale() const { return m_symbolScale; }

    QPointF toScreen(Point place) const
    {
        return {m_origin.x() + place.x * m_scale, m_origin.y() + place.z * m_scale};
    }
    QPolygonF toScreen(std::span<const Point> places) const;
    Point toGround(QPointF pixel) const;

    bool operator==(const Projection&) const = default;

private:
    QRectF m_viewport;
    double m_scale = 1;
    double m_symbolScale = 1;
    QPointF m_origin;
};

} // namespace soundcheck
