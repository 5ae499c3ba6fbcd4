#pragma once

#include "model/lab/watching/fall_map.h"
#include "views/map/map_key.h"
#include "views/map/map_painter.h"

namespace soundcheck {

/// The ends of the colour and size scales, which maps side by side share.
struct FallScale {
    double earliest = 0; ///< Minutes.
    double latest = 0;
    double mostPerRun = 0;
};

FallScale fallScaleOf(const std::vector<FallMap>& maps);

/// Hexagons over the veiled ground: colour for how early things fall there, size for how
/// often.
struct FallLayer {
    FallMap map;
    FallScale scale;

    void paint(QPainter& painter, const MapScene& scene, const MapPainter& mapPainter) const;
    std::vector<std::string> readings() const;
    std::vector<KeyEntry> key(const Look& look) const;
    /// A sentence on the cell at a place, or nothing where there is no cell.
    std::string describe(Point place) const;
};

} // namespace soundcheck
