#pragma once

#include "views/games/coven_rush/map/map_layout.h"
#include "views/games/coven_rush/map/sprites.h"

// Creatures and the witch as they look from close by.
namespace soundcheck {

/// Tokens with their facing, pose and meters, and their names where there is room.
void paintBodies(QPainter& painter, const ForestScene& scene,
                 std::span<const PlacedCreature> placed, Sprites* sprites);
/// The frame's witch has a body.
void paintWitchBody(QPainter& painter, const ForestScene& scene, Sprites* sprites);

void paintMeter(QPainter& painter, const QRectF& bar, double share, const QColor& colour,
                const MapColours& colours);
/// A heart for each hit that she can take, faint once lost. They start at `left`, the middle of
/// the row's left edge.
void paintHits(QPainter& painter, QPointF left, const WitchBodyMark& body,
               const MapColours& colours);
double hitsWidth(const WitchBodyMark& body);

} // namespace soundcheck
