#pragma once

#include "views/map/map_colours.h"

#include <QPixmap>

#include <map>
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

/// A dark disc with a light in it, ringed by its health. Home has a house for a light.
void paintSoundsystem(QPainter& painter, QPointF centre, double radius, double healthShare,
                      bool home, const MapColours& colours);

/// Paints stamps from cached pictures, which is ten times as fast as vectors.
class Sprites {
public:
    void paint(QPainter& painter, std::span<const Stamp> stamps, const MapColours& colours);

private:
    const QPixmap& spriteFor(const Stamp& stamp);

    MapColours m_colours;
    double m_pixelRatio = 0;
    std::map<std::pair<Glyph, double>, QPixmap> m_sprites;
};

} // namespace soundcheck
