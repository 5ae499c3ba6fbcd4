#pragma once

#include "views/games/coven_rush/map/tokens.h"

#include <QPixmap>

#include <functional>
#include <map>

namespace soundcheck {

/// Draws one thing at many places. On a screen it is drawn once, and copied.
void paintCopies(QPainter& painter, std::span<const QPointF> centres, double reach,
                 const std::function<void(QPainter&, QPointF centre)>& draw);

/// Paints stamps from cached pictures, which is ten times as fast as vectors.
class Sprites {
public:
    void paint(QPainter& painter, std::span<const Stamp> stamps, const MapColours& colours);
    void paint(QPainter& painter, const SoundsystemStamp& stamp, const MapColours& colours);
    void paint(QPainter& painter, const Token& token, const MapColours& colours);

private:
    void forgetIfOutdated(const QPainter& painter, const MapColours& colours);

    MapColours m_colours;
    double m_pixelRatio = 0;
    std::map<std::pair<Glyph, double>, QPixmap> m_glyphs;
    std::map<std::tuple<double, double, bool>, QPixmap> m_soundsystems;
    std::map<std::tuple<int, Glyph, double, bool>, QPixmap> m_tokens;
};

} // namespace soundcheck
