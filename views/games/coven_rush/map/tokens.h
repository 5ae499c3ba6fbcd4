#pragma once

#include "model/games/coven_rush/rules/species.h"
#include "views/games/coven_rush/map/glyphs.h"

namespace soundcheck {

/// A species' figure has its index in allSpecies, and the witch's comes after them.
constexpr int witchFigure = static_cast<int>(allSpecies.size());

/// A body from close by: its figure on a disc in its state's colour, with its glyph for a badge.
struct Token {
    int figure = 0;
    Glyph glyph = Glyph::Wild;
    QPointF centre;
    double radius = 0;
    bool facesLeft = false;
};

QColor rimColour(Glyph glyph, const MapColours& colours);

/// As vectors. Safe to call from several threads.
void paintToken(QPainter& painter, const Token& token, const MapColours& colours);

} // namespace soundcheck
