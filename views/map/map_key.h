#pragma once

#include "model/lab/frame.h"
#include "views/map/map_colours.h"

#include <QRectF>
#include <QString>

#include <functional>

class QPainter;

namespace soundcheck {

/// One item of the legend under the maps.
struct KeyEntry {
    QString label;
    double swatchWidth = 12;
    std::function<void(QPainter&, const QRectF& swatch, const MapColours&)> paintSwatch;
};

/// What these frames' model draws. It goes by what the model can show rather than by what is there
/// at the moment, so that it keeps still during playback.
std::vector<KeyEntry> keyFor(const std::vector<const Frame*>& frames, const Look& look);

/// What the same frames show from close by. Empty if they have no bodies.
std::vector<KeyEntry> closeKeyFor(const std::vector<const Frame*>& frames);

/// The entries wrap into as many rows as they need.
int keyHeight(const std::vector<KeyEntry>& key, double width);
void paintKey(QPainter& painter, const QRectF& rect, const std::vector<KeyEntry>& key,
              const MapColours& colours);

} // namespace soundcheck
