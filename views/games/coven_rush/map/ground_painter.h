#pragma once

#include "views/games/coven_rush/map/forest_scene.h"

#include <QPixmap>

class QPainter;

namespace soundcheck {

/// What changes only when an area wakes or falls: areas by state, the next two, and the glow.
void paintGround(QPainter& painter, const ForestScene& scene);

/// Keeps the painted ground for as long as it would come out the same.
class GroundCache {
public:
    void paint(QPainter& painter, const ForestScene& scene);

private:
    struct Key {
        std::shared_ptr<const ForestTerrain> terrain;
        std::vector<AreaState> areas;
        ForestLook look;
        MapColours colours;
        Projection view;
        double pixelRatio = 1;

        bool operator==(const Key&) const = default;
    };

    std::optional<Key> m_key;
    QPixmap m_picture;
    bool m_isPainted = false; ///< For that key.
};

} // namespace soundcheck
