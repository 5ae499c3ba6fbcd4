#pragma once

#include "views/map/map_scene.h"
#include "views/map/sprites.h"

namespace soundcheck {

/// Everything that stands or moves on the ground. Without sprites it draws only vectors.
void paintMarks(QPainter& painter, const MapScene& scene, Sprites* sprites = nullptr);

/// Rings or outlines the subject, if it is there.
void paintSelection(QPainter& painter, const MapScene& scene, const Subject& subject);

} // namespace soundcheck
