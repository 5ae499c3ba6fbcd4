#pragma once

#include "views/games/coven_rush/map/forest_scene.h"

class QPainter;

namespace soundcheck {

/// What a witch with a body is doing, and her hits, under the header.
void paintCaption(QPainter& painter, const ForestScene& scene);
/// From close by, a small plan of the woken forest that shows where the camera is.
void paintLocator(QPainter& painter, const ForestScene& scene);
/// The room that these and the usual overlays take, in which other words would be hidden.
std::vector<QRectF> overlayBoxes(const ForestScene& scene);

} // namespace soundcheck
