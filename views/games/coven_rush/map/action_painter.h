#pragma once

#include "views/games/coven_rush/map/forest_scene.h"

#include <QLineF>

class QPainter;

// All of a close-up but the bodies.
namespace soundcheck {

/// What lies under the bodies: circles, warnings, leashes and things to pick up.
void paintUnderfoot(QPainter& painter, const ForestScene& scene);
/// What flies over them: shots, lobs, beams and letters.
void paintOverhead(QPainter& painter, const ForestScene& scene);

/// A ThreatMark in pixels.
struct PlacedThreat {
    ThreatMark::Kind kind = ThreatMark::Kind::Aim;
    QLineF line;
    double radius = 0;
    double progress = 0;
    bool friendly = false;
};

// The key draws its swatches with these too.
void paintThreat(QPainter& painter, const PlacedThreat& threat, const MapColours& colours);
void paintItem(QPainter& painter, ItemMark::Kind kind, QPointF centre, double radius,
               const MapColours& colours);
void paintLetter(QPainter& painter, QPointF centre, double radius, const MapColours& colours);
void paintLegendCircle(QPainter& painter, QPointF centre, double radius, const QColor& colour);

} // namespace soundcheck
