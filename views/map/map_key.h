#pragma once

#include "views/theme/theme.h"

#include <QRectF>

#include <functional>
#include <vector>

class QPainter;

namespace soundcheck {

/// One item of the legend under the maps.
struct KeyEntry {
    QString label;
    double swatchWidth = 12;
    std::function<void(QPainter&, const QRectF& swatch, const Theme&)> paintSwatch;
};

/// The entries wrap into as many rows as they need.
int keyHeight(const std::vector<KeyEntry>& key, double width);
void paintKey(QPainter& painter, const QRectF& rect, const std::vector<KeyEntry>& key,
              const Theme& theme);

} // namespace soundcheck
