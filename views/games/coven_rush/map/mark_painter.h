#pragma once

#include "views/games/coven_rush/map/forest_scene.h"
#include "views/games/coven_rush/map/sprites.h"

namespace soundcheck {

/// Everything that stands or moves on the ground. Without sprites it draws only vectors.
void paintMarks(QPainter& painter, const ForestScene& scene, Sprites* sprites = nullptr);

/// Rings or outlines the subject, if it is there.
void paintSelection(QPainter& painter, const ForestScene& scene, const Subject& subject);

} // namespace soundcheck
