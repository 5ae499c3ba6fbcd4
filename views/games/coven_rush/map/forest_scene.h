#pragma once

#include "model/games/coven_rush/world/forest_frame.h"
#include "views/games/coven_rush/map/map_colours.h"
#include "views/map/camera.h"

#include <algorithm>

namespace soundcheck {

inline bool hasBodies(const ForestFrame& frame)
{
    return frame.stage || (frame.witch && frame.witch->body) ||
           (!frame.creatures.empty() && frame.creatures.front().body.radius > 0);
}

inline bool isKnockedOut(const WitchBodyMark& body)
{
    return body.hits == 0 && body.mostHits > 0;
}

/// 0 from afar, where creatures are glyphs, and 1 from close by, where they are bodies.
inline double closenessOf(const ForestFrame& frame, const Projection& view)
{
    constexpr double farScale = 1.15; // Pixels to the metre.
    constexpr double closeScale = 1.45;
    const double share = (view.scale() - farScale) / (closeScale - farScale);
    return hasBodies(frame) ? std::clamp(share, 0.0, 1.0) : 0;
}

/// All that decides how one map looks at one moment. The frame has a terrain.
struct ForestScene {
    const ForestFrame& frame;
    const ForestLook& look;
    MapColours colours;
    Projection view;

    double closeness() const { return closenessOf(frame, view); }

    /// Whether a symbol of this radius in pixels would lie wholly on the map.
    bool shows(QPointF centre, double radius) const
    {
        return view.viewport().adjusted(radius, radius, -radius, -radius).contains(centre);
    }
};

} // namespace soundcheck
