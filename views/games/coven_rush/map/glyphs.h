#pragma once

#include "views/games/coven_rush/map/map_colours.h"

#include <QPointF>

#include <span>

class QPainter;

namespace soundcheck {

/// The map's small symbols, from the lowest layer to the highest. No two share a shape, so none
/// depends on its colour alone.
enum class Glyph {
    Wild,
    SleepingLegend,
    Ruin,
    Dazed,
    Happy,
    Stalled,
    Enraged,
    Leashed,
    RestlessLegend,
    HappyLegend,
    AngryLegend,
    Witch,
};

/// A glyph at a place on screen.
struct Stamp {
    Glyph glyph = Glyph::Wild;
    QPointF centre;
    double radius = 0;
};

/// As vectors. A stamp that would be hidden under one just like it is left out.
void paintStamps(QPainter& painter, std::span<const Stamp> stamps, const MapColours& colours);

void paintHeart(QPainter& painter, QPointF centre, double radius, const QColor& colour,
                const MapColours& colours);

/// A dark disc with a light in it, ringed by its health. Home has a house for a light.
struct SoundsystemStamp {
    QPointF centre;
    double radius = 0;
    double healthShare = 1;
    bool home = false;
};

void paintSoundsystem(QPainter& painter, const SoundsystemStamp& stamp, const MapColours& colours);

} // namespace soundcheck
