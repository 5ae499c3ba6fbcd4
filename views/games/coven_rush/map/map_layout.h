#pragma once

#include "views/games/coven_rush/map/forest_scene.h"
#include "views/games/coven_rush/map/glyphs.h"

// Where things are on screen. Painting and pointing both go by this.
namespace soundcheck {

/// A creature or a legend where it is drawn, which may be a little way from where it stands.
struct PlacedCreature {
    std::int64_t id = 0;
    Stamp stamp;
    float healthShare = 1;
    int species = 0;
    Level level = Young;
    const BodyMark* body = nullptr; ///< In the scene's frame.
    double reach = 0;               ///< The radius of its stamp or, from close by, of its token.
};

/// A leaping creature is drawn this many radii above its shadow.
constexpr double leapLift = 1.5;

/// Words on a chip beside their subject.
struct PlacedLabel {
    Subject subject;
    QRectF box;
    QString text;
    QColor colour;
};

double soundsystemRadius(const ForestScene& scene, const SoundsystemMark& soundsystem);
Glyph glyphOf(Mood mood);
/// From close by it has the place and the size of her token.
Stamp witchStamp(const ForestScene& scene);

/// Those in view, lowest layer first. Huddles are fanned out, and crowds are moved off the
/// soundsystems' symbols, which are far larger than the things themselves. From close by, bodies
/// are where they really are.
std::vector<PlacedCreature> placeCreatures(const ForestScene& scene);

/// The witch's task, her army's F and each siege's, largest first. One that finds no room is left
/// out. A witch with a body has her task in the map's corner instead.
std::vector<PlacedLabel> placeLabels(const ForestScene& scene);

/// The topmost thing under a pixel. Off the edge of the map there is nothing.
std::optional<Subject> subjectAt(const ForestScene& scene, QPointF pixel);

} // namespace soundcheck
