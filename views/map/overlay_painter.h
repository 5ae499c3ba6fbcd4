#pragma once

#include "views/map/map_scene.h"

class QPainter;

namespace soundcheck {

struct MapHeader {
    std::string name;
    QColor colour;
    std::vector<std::string> readings; ///< The last are dropped if the map is narrow.
};

void paintHeader(QPainter& painter, const MapScene& scene, const MapHeader& header);
/// How and when the run ended, if this is its last frame.
void paintEnding(QPainter& painter, const MapScene& scene);
/// What a witch with a body is doing, and her hits, under the header.
void paintCaption(QPainter& painter, const MapScene& scene);
/// From close by, a small plan of the woken forest that shows where the camera is.
void paintLocator(QPainter& painter, const MapScene& scene);
void paintScaleBar(QPainter& painter, const MapScene& scene);
/// The room that all of these take, in which other words would be hidden.
std::vector<QRectF> overlayBoxes(const MapScene& scene);

/// The greatest of 1, 2, 5, 10, 20 and so on that is no more than a positive limit.
double roundStepWithin(double limit);

} // namespace soundcheck
