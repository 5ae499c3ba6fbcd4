#pragma once

#include "views/map/glyphs.h"
#include "views/map/map_scene.h"

// Where things are on screen. Painting and pointing both go by this.
namespace soundcheck {

/// A creature or a legend where it is drawn, which may be a little way from where it stands.
struct PlacedCreature {
    std::int64_t id = 0;
    Stamp stamp;
    float healthShare = 1;
};

/// Words on a chip beside their subject.
struct PlacedLabel {
    Subject subject;
    QRectF box;
    QString text;
    QColor colour;
};

double soundsystemRadius(const MapScene& scene, const SoundsystemMark& soundsystem);
Stamp witchStamp(const MapScene& scene);

/// Those in view, lowest layer first. Huddles are fanned out, and crowds are moved off the
/// soundsystems' symbols, which are far larger than the things themselves.
std::vector<PlacedCreature> placeCreatures(const MapScene& scene);

/// The witch's task, her army's F and each siege's, largest first. One that finds no room is left
/// out.
std::vector<PlacedLabel> placeLabels(const MapScene& scene);

/// The topmost thing under a pixel. Off the edge of the map there is nothing.
std::optional<Subject> subjectAt(const MapScene& scene, QPointF pixel);

} // namespace soundcheck
