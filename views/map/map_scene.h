#pragma once

#include "views/map/camera.h"
#include "views/map/map_colours.h"

namespace soundcheck {

/// All that decides how one map looks at one moment. The frame has a terrain.
struct MapScene {
    const Frame& frame;
    const Look& look;
    MapColours colours;
    Projection view;

    /// Whether a symbol of this radius in pixels would lie wholly on the map.
    bool shows(QPointF centre, double radius) const
    {
        return view.viewport().adjusted(radius, radius, -radius, -radius).contains(centre);
    }
};

} // namespace soundcheck
