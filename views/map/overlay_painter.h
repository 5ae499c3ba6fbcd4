#pragma once

#include "views/map/map_painter.h"

// What lies over every game's map.
namespace soundcheck {

/// In pixels.
namespace overlay {
constexpr double inset = 8;
constexpr double headerHeight = 26;
constexpr double padding = 10;
constexpr double secondRow = inset + headerHeight + 4;
} // namespace overlay

struct MapHeader {
    std::string name;
    QColor colour;
    std::vector<std::string> readings; ///< The last are dropped if the map is narrow.
};

void paintHeader(QPainter& painter, const MapScene& scene, const MapHeader& header);
/// How and when the run ended, if this is its last frame.
void paintEnding(QPainter& painter, const MapScene& scene, const QColor& colour);
void paintScaleBar(QPainter& painter, const MapScene& scene);

/// A chip's place under the header.
QRectF secondRowBox(const Projection& view, double width);
/// The room that these take, in which other words would be hidden.
std::vector<QRectF> overlayBoxes(const Projection& view, bool hasSecondRow);

/// The greatest of 1, 2, 5, 10, 20 and so on that is no more than a positive limit.
double roundStepWithin(double limit);

} // namespace soundcheck
