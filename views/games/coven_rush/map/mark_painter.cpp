#include "views/games/coven_rush/map/mark_painter.h"

#include "views/games/coven_rush/map/action_painter.h"
#include "views/games/coven_rush/map/body_painter.h"
#include "views/games/coven_rush/map/map_layout.h"
#include "views/map/drawing.h"

#include <QPainter>

#include <set>

namespace soundcheck {
namespace {

/// Seconds of the run for which a ring spreads from a fall.
constexpr double shockSeconds = 40;
/// Wounded creatures get a health bar from this symbol scale up.
constexpr double healthBarsFrom = 1.6;

void drawGroundLine(QPainter& painter, const ForestScene& scene, Point from, Point to,
                    const QPen& pen)
{
    drawPolylineWithin(painter, scene.view.toScreen(std::array{from, to}), scene.view.viewport(),
                       pen);
}

void drawRing(QPainter& painter, const ForestScene& scene, QPointF centre, double radius,
              const QPen& pen)
{
    drawPolylineWithin(painter, circleOutline(centre, radius), scene.view.viewport(), pen);
}

void paintRanges(QPainter& painter, const ForestScene& scene)
{
    const auto reaches = [](const LegendMark& legend) {
        return legend.range > 0 && (legend.mood == Mood::Angry || legend.mood == Mood::Happy);
    };
    // The more there are, the fainter, so that they never drown what is inside them.
    const auto count = std::ranges::count_if(scene.frame.legends, reaches);
    const double opacity = std::max(0.13, 0.5 / std::sqrt(std::max<double>(1, count)));
    for (const LegendMark& legend : scene.frame.legends) {
        if (reaches(legend)) {
            const bool happy = legend.mood == Mood::Happy;
            drawRing(painter, scene, scene.view.toScreen(legend.position),
                     legend.range * scene.view.scale(),
                     QPen(faded(happy ? scene.colours.happy : scene.colours.enraged, opacity), 1));
        }
    }
}

/// One line for all the marchers that are near each other and bound for one place.
void paintMarches(QPainter& painter, const ForestScene& scene)
{
    constexpr double bundlePixels = 22;
    const QPen pen = dashedPen(faded(scene.colours.enraged, 0.6));
    const double bundlesPerMetre = scene.view.scale() / bundlePixels;
    const auto bundleOf = [&](double metres) { return std::lround(metres * bundlesPerMetre); };
    std::set<std::array<long, 4>> drawn;
    for (const auto& [from, to] : scene.frame.marches) {
        if (drawn.insert({bundleOf(from.x), bundleOf(from.z), bundleOf(to.x), bundleOf(to.z)})
                .second) {
            // From the target, so that the dashes keep still as the marchers close in.
            drawGroundLine(painter, scene, to, from, pen);
        }
    }
}

void paintFights(QPainter& painter, const ForestScene& scene)
{
    for (const FightMark& fight : scene.frame.fights) {
        const double radius =
            std::max(fight.radius * scene.view.scale(), 17 * scene.view.symbolScale());
        painter.setPen(QPen(faded(scene.colours.restless, 0.8), 1));
        painter.setBrush(faded(scene.colours.restless, 0.2));
        drawPolygonWithin(painter, circleOutline(scene.view.toScreen(fight.position), radius),
                          scene.view.viewport());
    }
}

void paintWitchPaths(QPainter& painter, const ForestScene& scene, const WitchMark& witch)
{
    constexpr qsizetype shades = 5;
    QPolygonF route = scene.view.toScreen(witch.route);
    route.append(scene.view.toScreen(witch.position));
    const qsizetype legs = route.size() - 1;
    for (qsizetype shade = 0; shade < shades; ++shade) {
        const qsizetype first = legs * shade / shades;
        const qsizetype last = legs * (shade + 1) / shades;
        const QColor colour = faded(scene.colours.witch, 0.8 * (shade + 1.0) / shades);
        drawPolylineWithin(painter, route.mid(first, last - first + 1), scene.view.viewport(),
                           QPen(colour, 1, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    }
    if (witch.goal) {
        drawGroundLine(painter, scene, *witch.goal, witch.position, dashedPen(scene.colours.witch));
        drawRing(painter, scene, scene.view.toScreen(*witch.goal), 4, QPen(scene.colours.witch, 1));
    }
    if (witch.army && witch.armyGoal) {
        drawGroundLine(painter, scene, *witch.armyGoal, *witch.army,
                       dashedPen(scene.colours.leashed));
    }
}

std::vector<Stamp> ruinStamps(const ForestScene& scene)
{
    std::vector<Stamp> stamps;
    for (const SoundsystemMark& soundsystem : scene.frame.soundsystems) {
        const double radius = soundsystem.area == scene.frame.terrain->home ? 6 : 4;
        const Stamp stamp{Glyph::Ruin, scene.view.toScreen(soundsystem.position),
                          radius * scene.view.symbolScale()};
        if (soundsystem.fellAt && scene.shows(stamp.centre, stamp.radius)) {
            stamps.push_back(stamp);
        }
    }
    return stamps;
}

void paintShocks(QPainter& painter, const ForestScene& scene)
{
    for (const SoundsystemMark& soundsystem : scene.frame.soundsystems) {
        if (soundsystem.fellAt && scene.frame.time - *soundsystem.fellAt < shockSeconds) {
            const double age = (scene.frame.time - *soundsystem.fellAt) / shockSeconds;
            drawRing(painter, scene, scene.view.toScreen(soundsystem.position),
                     soundsystemRadius(scene, soundsystem) * (1.6 + 3 * age),
                     QPen(faded(scene.colours.enraged, 0.9 * (1 - age)), 1.6));
        }
    }
}

void paintSoundsystems(QPainter& painter, const ForestScene& scene, Sprites* sprites)
{
    for (const SoundsystemMark& soundsystem : scene.frame.soundsystems) {
        const SoundsystemStamp stamp{scene.view.toScreen(soundsystem.position),
                                     soundsystemRadius(scene, soundsystem),
                                     soundsystem.health / soundsystem.fullHealth,
                                     soundsystem.area == scene.frame.terrain->home};
        const double margin = paintsPixels(painter) ? -stamp.radius : stamp.radius;
        if (soundsystem.fellAt || !scene.shows(stamp.centre, margin)) {
            continue;
        }
        if (sprites) {
            sprites->paint(painter, stamp, scene.colours);
        } else {
            paintSoundsystem(painter, stamp, scene.colours);
        }
    }
}

void paintHealthBars(QPainter& painter, const ForestScene& scene,
                     const std::vector<PlacedCreature>& creatures)
{
    const bool close = scene.view.symbolScale() >= healthBarsFrom;
    for (const PlacedCreature& creature : creatures) {
        const Stamp& stamp = creature.stamp;
        const float healthShare = creature.healthShare;
        const bool awakeLegend = stamp.glyph >= Glyph::RestlessLegend;
        if (healthShare > 0 && healthShare < 1 && (close || awakeLegend)) {
            QRectF bar(stamp.centre + QPointF(-1.2, 1.4) * stamp.radius,
                       QSizeF(2.4 * stamp.radius, 2));
            painter.fillRect(bar, scene.colours.chip);
            bar.setWidth(bar.width() * healthShare);
            painter.fillRect(bar, scene.colours.text);
        }
    }
}

void paintShots(QPainter& painter, const ForestScene& scene)
{
    for (const ShotMark& shot : scene.frame.shots) {
        const QColor colour = shot.friendly ? scene.colours.happy : scene.colours.restless;
        drawGroundLine(painter, scene, shot.from, shot.to, QPen(faded(colour, 0.85), 1));
        drawRing(painter, scene, scene.view.toScreen(shot.to), 4, QPen(colour, 1));
    }
}

void paintWords(QPainter& painter, const ForestScene& scene)
{
    for (const PlacedLabel& label : placeLabels(scene)) {
        drawChip(painter, label.box, scene.colours.chip);
        drawLabel(painter, label.box, label.text, mapFont(), label.colour);
    }
    const QFont font = mapFont(13, QFont::Bold);
    for (const LabelMark& popup : scene.frame.popups) {
        const QString text = QString::fromStdString(popup.text);
        QRectF box(0, 0, textWidth(text, font) + 12, 20);
        box.moveCenter(scene.view.toScreen(popup.position) - QPointF(0, 20 + 26 * popup.faded));
        if (scene.view.viewport().contains(box)) {
            painter.setOpacity(1 - popup.faded * popup.faded);
            drawChip(painter, box, scene.colours.restless);
            drawLabel(painter, box, text, font, scene.colours.chip);
            painter.setOpacity(1);
        }
    }
}

/// A glyph has corners that reach past its radius, and a token has none.
double ringRadius(const ForestScene& scene, double radius)
{
    return radius * std::lerp(1.4, 1.1, scene.closeness()) + 3;
}

/// A closed line round the subject, or an empty one if it is not on the map.
QPolygonF outlineOf(const ForestScene& scene, const Subject& subject)
{
    const ForestFrame& frame = scene.frame;
    switch (subject.kind) {
    case Subject::Kind::Area:
        if (subject.id < std::ssize(frame.terrain->areas)) {
            QPolygonF outline = scene.view.toScreen(frame.terrain->areas[subject.id].outline);
            return outline << outline.value(0);
        }
        break;
    case Subject::Kind::Base:
    case Subject::Kind::Group:
        if (const auto mark =
                std::ranges::find(frame.soundsystems, subject.id, &SoundsystemMark::area);
            mark != frame.soundsystems.end()) {
            const double gap = subject.kind == Subject::Kind::Group ? 14 : 3;
            return circleOutline(scene.view.toScreen(mark->position),
                                 soundsystemRadius(scene, *mark) + gap);
        }
        break;
    case Subject::Kind::Thing:
        for (const PlacedCreature& creature : placeCreatures(scene)) {
            if (creature.id == subject.id) {
                return circleOutline(creature.stamp.centre, ringRadius(scene, creature.reach));
            }
        }
        break;
    case Subject::Kind::Player:
        if (frame.witch) {
            const Stamp witch = witchStamp(scene);
            return circleOutline(witch.centre, ringRadius(scene, witch.radius));
        }
        break;
    }
    return {};
}

} // namespace

void paintMarks(QPainter& painter, const ForestScene& scene, Sprites* sprites)
{
    const auto stamp = [&](std::span<const Stamp> stamps) {
        if (sprites) {
            sprites->paint(painter, stamps, scene.colours);
        } else {
            paintStamps(painter, stamps, scene.colours);
        }
    };
    const bool far = scene.closeness() < 1;
    const bool close = scene.closeness() > 0;
    paintRanges(painter, scene);
    if (far) {
        painter.setOpacity(1 - scene.closeness());
        paintFights(painter, scene);
        if (scene.look.trails) {
            paintMarches(painter, scene);
        }
        painter.setOpacity(1);
    }
    if (scene.frame.witch) {
        paintWitchPaths(painter, scene, *scene.frame.witch);
    }

    paintUnderfoot(painter, scene);

    const std::vector<PlacedCreature> creatures = placeCreatures(scene);
    std::vector<Stamp> stamps = ruinStamps(scene);
    if (far) {
        std::ranges::transform(creatures, std::back_inserter(stamps), &PlacedCreature::stamp);
    }
    stamp(stamps);
    if (!close) {
        paintHealthBars(painter, scene, creatures);
        paintShots(painter, scene);
    }
    paintShocks(painter, scene);
    paintSoundsystems(painter, scene, sprites);
    if (close) {
        paintBodies(painter, scene, creatures, sprites);
    }
    if (const std::optional<WitchMark>& witch = scene.frame.witch) {
        Stamp hat = witchStamp(scene);
        hat.radius = std::round(4 * hat.radius) / 4; // Few sizes make few sprites.
        if ((far || !witch->body) && scene.shows(hat.centre, hat.radius)) {
            stamp({&hat, 1});
        }
        if (close && witch->body) {
            paintWitchBody(painter, scene, sprites);
        }
    }
    paintOverhead(painter, scene);
    paintWords(painter, scene);
}

void paintSelection(QPainter& painter, const ForestScene& scene, const Subject& subject)
{
    const QPolygonF outline = outlineOf(scene, subject);
    for (const QPen& pen :
         {QPen(faded(scene.colours.chip, 0.6), 4), QPen(scene.colours.text, 1.8)}) {
        drawPolylineWithin(painter, outline, scene.view.viewport(), pen);
    }
}

} // namespace soundcheck
