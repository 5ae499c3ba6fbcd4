#pragma once

#include "model/games/coven_rush/rules/forest_look.h"
#include "views/map/drawing.h"
#include "views/theme/theme.h"

namespace soundcheck {

/// What a map is painted with, from a theme and the display knobs.
struct MapColours {
    QColor beyond;                ///< Off the edge of the map.
    std::array<QColor, 4> forest; ///< Shades of unwoken ground, under the fog.
    QColor clearing;              ///< The next areas, from which the fog has lifted.
    QColor party;
    QColor ruin;
    QColor border;
    QColor next;
    QColor glow;
    QColor wild;
    QColor enraged;
    QColor happy;
    QColor leashed;
    QColor dazed;
    QColor restless;
    QColor witch;
    QColor wildRim; ///< A wild creature's colour from close by.
    QColor affection;
    QColor berry;
    QColor bush;
    QColor slime;
    QColor chip; ///< Behind text, and round symbols to part them from the ground.
    QColor text;
    QColor mutedText;

    bool operator==(const MapColours&) const = default;
};

MapColours mapColours(const Theme& theme, const ForestLook& look);

QColor healthColour(double share, const MapColours& colours);

} // namespace soundcheck
