#pragma once

#include "views/games/coven_rush/map/forest_scene.h"

#include <functional>

class QPainter;

namespace soundcheck {

/// As a KeyEntry, but painted in the map's own colours.
struct ForestKeyEntry {
    QString label;
    double swatchWidth = 12;
    std::function<void(QPainter&, const QRectF& swatch, const MapColours&)> paintSwatch;
};

/// What these frames' model draws. It goes by what the model can show rather than by what is there
/// at the moment, so that it keeps still during playback.
std::vector<ForestKeyEntry> keyFor(const std::vector<const ForestFrame*>& frames,
                                   const ForestLook& look);

/// What the same frames show from close by. Empty if they have no bodies.
std::vector<ForestKeyEntry> closeKeyFor(const std::vector<const ForestFrame*>& frames);

} // namespace soundcheck
