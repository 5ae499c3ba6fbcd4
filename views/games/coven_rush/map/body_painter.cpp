#include "views/games/coven_rush/map/body_painter.h"

#include "views/games/coven_rush/map/forest_overlays.h"
#include "views/map/drawing.h"

#include <QPainter>

#include <algorithm>
#include <numbers>

namespace soundcheck {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr double namesFromScale = 6.5; // Pixels to the metre.
constexpr std::size_t mostNamedCrowd = 80;
constexpr double meterHeight = 3;
constexpr double heartPitch = 10;
constexpr int mostHearts = 8;

/// A token with what is needed to decorate it.
struct Actor {
    Token token;
    QPointF facing; ///< A unit vector, or nothing.
    Pose pose = Pose::Plain;
    double time = 0; ///< Of the run, so that a frame always looks the same.

    QPointF at(double across, double down) const
    {
        return token.centre + QPointF(across, down) * token.radius;
    }
    /// In radii, forwards and to its right.
    QPointF ahead(double forwards, double aside = 0) const
    {
        const QPointF right(-facing.y(), facing.x());
        return token.centre + (facing * forwards + right * aside) * token.radius;
    }
};

QPen roundPen(const QColor& colour, double width)
{
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

void fill(QPainter& painter, const QColor& colour)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
}

void ring(QPainter& painter, const Actor& actor, double gap, const QPen& pen)
{
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(actor.token.centre, actor.token.radius + gap, actor.token.radius + gap);
}

void paintShadow(QPainter& painter, QPointF ground, const Token& token, const MapColours& colours)
{
    fill(painter, QColor(0, 0, 0, 80));
    painter.drawEllipse(ground, token.radius * 0.7, token.radius * 0.3);
    painter.setPen(QPen(faded(rimColour(token.glyph, colours), 0.6), 1, Qt::DotLine));
    painter.drawLine(ground, token.centre);
}

void paintFacing(QPainter& painter, const Actor& actor, const MapColours& colours)
{
    if (!actor.facing.isNull()) {
        fill(painter, rimColour(actor.token.glyph, colours));
        painter.drawConvexPolygon(
            QPolygonF{actor.ahead(0.85, -0.45), actor.ahead(1.45), actor.ahead(0.85, 0.45)});
    }
}

void paintStreaks(QPainter& painter, const Actor& actor, double length, const QColor& colour)
{
    painter.setPen(roundPen(faded(colour, 0.75), 1.6));
    for (const double aside : {-0.6, 0.0, 0.6}) {
        const double end = -1.2 - length * (1 - std::abs(aside) * 0.6);
        painter.drawLine(actor.ahead(-1.1, aside), actor.ahead(end, aside));
    }
}

void paintStars(QPainter& painter, const Actor& actor, const MapColours& colours)
{
    constexpr int stars = 3;
    painter.setPen(QPen(colours.chip, 0.7));
    painter.setBrush(colours.restless);
    for (int star = 0; star < stars; ++star) {
        const QPointF orbit = offsetAt(turn * (actor.time + static_cast<double>(star) / stars), 1);
        const QPointF centre = actor.at(0.8 * orbit.x(), -0.95 + 0.25 * orbit.y());
        painter.drawPolygon(starOutline(4, 4.5, 1.7).translated(centre));
    }
}

void paintRays(QPainter& painter, const Actor& actor, const QColor& colour)
{
    constexpr int rays = 10;
    painter.setPen(roundPen(colour, 1.6));
    for (int ray = 0; ray < rays; ++ray) {
        const QPointF out = offsetAt(actor.time + turn * ray / rays, actor.token.radius);
        painter.drawLine(actor.token.centre + out * 1.25, actor.token.centre + out * 1.6);
    }
}

void paintSign(QPainter& painter, const Actor& actor, const QString& sign, const QColor& colour,
               const MapColours& colours)
{
    const QRectF box = squareAround(actor.at(0.9, -0.85), 5.5);
    fill(painter, colour);
    painter.drawEllipse(box);
    drawLabel(painter, box, sign, mapFont(10, QFont::Bold), colours.chip);
}

void paintPose(QPainter& painter, const Actor& actor, const MapColours& colours)
{
    const QColor rim = rimColour(actor.token.glyph, colours);
    switch (actor.pose) {
    case Pose::Napping:
        paintSign(painter, actor, "z", colours.mutedText, colours);
        break;
    case Pose::WindingUp:
        ring(painter, actor, 2.5, QPen(colours.restless, 1.8));
        paintSign(painter, actor, "!", colours.restless, colours);
        break;
    case Pose::Lunging:
    case Pose::Charging:
        paintStreaks(painter, actor, actor.pose == Pose::Charging ? 2.2 : 1, rim);
        break;
    case Pose::Underground:
        ring(painter, actor, 1, dashedPen(colours.wildRim, 1.5));
        break;
    case Pose::Braced:
        painter.setPen(QPen(colours.text, 1.8, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
        painter.setBrush(Qt::NoBrush);
        painter.drawPolygon(starOutline(3, 1.35 * actor.token.radius, 1.35 * actor.token.radius)
                                .translated(actor.token.centre));
        break;
    case Pose::Helpless:
        paintStars(painter, actor, colours);
        break;
    case Pose::Eating:
        painter.setPen(QPen(colours.chip, 1));
        painter.setBrush(colours.berry);
        painter.drawEllipse(actor.at(actor.token.facesLeft ? -1 : 1, 0), 3.5, 3.5);
        break;
    case Pose::Evolving:
        paintRays(painter, actor, colours.restless);
        break;
    case Pose::Plain:
    case Pose::Airborne:
    case Pose::Travelling:
        break;
    }
}

/// What cannot be touched is seen through.
double opacityOf(Pose pose)
{
    if (pose == Pose::Underground) {
        return 0.35;
    }
    return pose == Pose::Travelling || pose == Pose::Napping ? 0.7 : 1;
}

void paintActor(QPainter& painter, const ForestScene& scene, const Actor& actor, Sprites* sprites)
{
    painter.setOpacity(scene.closeness() * opacityOf(actor.pose));
    paintFacing(painter, actor, scene.colours);
    if (sprites) {
        sprites->paint(painter, actor.token, scene.colours);
    } else {
        paintToken(painter, actor.token, scene.colours);
    }
    painter.setOpacity(scene.closeness());
    paintPose(painter, actor, scene.colours);
}

Actor actorOf(const ForestScene& scene, const PlacedCreature& creature)
{
    const BodyMark& body = *creature.body;
    const bool sleeps = creature.stamp.glyph == Glyph::SleepingLegend;
    return {.token = {creature.species, creature.stamp.glyph, creature.stamp.centre, creature.reach,
                      body.facing.x < 0},
            .facing = {body.facing.x, body.facing.z},
            .pose = sleeps ? Pose::Napping : body.pose,
            .time = scene.frame.time};
}

void paintSlowness(QPainter& painter, const Actor& actor, const MapColours& colours)
{
    fill(painter, faded(colours.slime, 0.8));
    painter.drawEllipse(actor.at(0, 0.8), actor.token.radius * 1.35, actor.token.radius * 0.5);
}

void paintMeters(QPainter& painter, const PlacedCreature& creature, const MapColours& colours)
{
    const double width = std::clamp(2 * creature.reach, 16.0, 48.0);
    const auto barAt = [&](double down) {
        return QRectF(creature.stamp.centre + QPointF(-width / 2, down - meterHeight / 2),
                      QSizeF(width, meterHeight));
    };
    if (creature.healthShare > 0 && creature.healthShare < 1) {
        paintMeter(painter, barAt(creature.reach + 4.5), creature.healthShare,
                   healthColour(creature.healthShare, colours), colours);
    }
    const bool invitable =
        creature.stamp.glyph == Glyph::Wild || creature.stamp.glyph == Glyph::Dazed;
    if (invitable && creature.body->affection > 0) {
        const QRectF bar = barAt(-creature.reach - 5);
        paintMeter(painter, bar, creature.body->affection, colours.affection, colours);
        paintHeart(painter, {bar.left() - 3, bar.center().y()}, 3.2, colours.affection, colours);
    }
}

QString nameOf(const PlacedCreature& creature)
{
    const std::string level(levelNames.at(creature.level));
    const std::string species(allSpecies.at(creature.species).name);
    return QString::fromStdString(creature.level == Legend ? species + " " + level
                                                           : level + " " + species);
}

/// A name that would cover a body or another name, or lie under an overlay, is left out.
void paintNames(QPainter& painter, const ForestScene& scene, std::span<const PlacedCreature> placed)
{
    const QFont font = mapFont(10);
    std::vector<QRectF> taken = overlayBoxes(scene);
    for (const PlacedCreature& creature : placed) {
        taken.push_back(squareAround(creature.stamp.centre, creature.reach));
    }
    if (scene.frame.witch) {
        const Stamp witch = witchStamp(scene);
        constexpr QMarginsF roomForHits(heartPitch, 2 * heartPitch, heartPitch, 0);
        taken.push_back(squareAround(witch.centre, witch.radius) + roomForHits);
    }
    for (const PlacedCreature& creature : placed) {
        if (creature.level != Legend && scene.view.scale() < namesFromScale) {
            continue;
        }
        const QString name = nameOf(creature);
        QRectF box(0, 0, textWidth(name, font), 12);
        box.moveCenter(creature.stamp.centre + QPointF(0, creature.reach + 14));
        if (scene.view.viewport().contains(box) &&
            std::ranges::none_of(taken, [&](QRectF other) { return other.intersects(box); })) {
            drawLabel(painter, box, name, font, faded(scene.colours.text, 0.8));
            taken.push_back(box);
        }
    }
}

Actor witchActor(const ForestScene& scene)
{
    const WitchBodyMark& body = *scene.frame.witch->body;
    const Stamp stamp = witchStamp(scene);
    const double speed = length(body.velocity);
    const Point facing = speed > 1 ? body.velocity * (1 / speed) : Point{};
    return {.token = {witchFigure, isKnockedOut(body) ? Glyph::Dazed : Glyph::Witch, stamp.centre,
                      stamp.radius, facing.x < 0},
            .facing = {facing.x, facing.z},
            .pose = body.staggered || isKnockedOut(body) ? Pose::Helpless : Pose::Plain,
            .time = scene.frame.time};
}

} // namespace

void paintBodies(QPainter& painter, const ForestScene& scene,
                 std::span<const PlacedCreature> placed, Sprites* sprites)
{
    painter.setOpacity(scene.closeness());
    for (const PlacedCreature& creature : placed) {
        const Actor actor = actorOf(scene, creature);
        if (actor.pose == Pose::Airborne) {
            paintShadow(painter, actor.at(0, leapLift), actor.token, scene.colours);
        } else if (creature.body->slowed) {
            paintSlowness(painter, actor, scene.colours);
        }
        paintActor(painter, scene, actor, sprites);
    }
    for (const PlacedCreature& creature : placed) {
        paintMeters(painter, creature, scene.colours);
    }
    if (placed.size() <= mostNamedCrowd) {
        paintNames(painter, scene, placed);
    }
    painter.setOpacity(1);
}

void paintWitchBody(QPainter& painter, const ForestScene& scene, Sprites* sprites)
{
    const WitchBodyMark& body = *scene.frame.witch->body;
    const MapColours& colours = scene.colours;
    const Actor actor = witchActor(scene);
    painter.setOpacity(scene.closeness());
    if (body.height > 0) {
        paintShadow(painter, scene.view.toScreen(scene.frame.witch->position), actor.token,
                    colours);
    }
    if (body.hurt > 0) {
        const double reach = actor.token.radius * (2.4 - 0.7 * body.hurt);
        fill(painter, faded(colours.enraged, body.hurt));
        painter.drawPolygon(starOutline(9, reach, 0.6 * reach).translated(actor.token.centre));
    }
    paintActor(painter, scene, actor, sprites);
    if (body.untouchable && body.height == 0 && !isKnockedOut(body)) {
        ring(painter, actor, 3.5, dashedPen(colours.text, 1.2));
    }
    paintHits(painter, actor.at(0, -1) - QPointF(hitsWidth(body) / 2, 11), body, colours);
    painter.setOpacity(1);
}

void paintMeter(QPainter& painter, const QRectF& bar, double share, const QColor& colour,
                const MapColours& colours)
{
    painter.fillRect(bar.adjusted(-0.8, -0.8, 0.8, 0.8), colours.chip);
    painter.fillRect(bar, faded(colour, 0.25));
    painter.fillRect(
        QRectF(bar.topLeft(), QSizeF(bar.width() * std::min(share, 1.0), bar.height())), colour);
}

double hitsWidth(const WitchBodyMark& body)
{
    return heartPitch * std::min(body.mostHits, mostHearts);
}

void paintHits(QPainter& painter, QPointF left, const WitchBodyMark& body,
               const MapColours& colours)
{
    if (body.mostHits > mostHearts) {
        const QRectF bar(left - QPointF(0, meterHeight / 2), QSizeF(hitsWidth(body), meterHeight));
        paintMeter(painter, bar, static_cast<double>(body.hits) / body.mostHits, colours.witch,
                   colours);
        return;
    }
    for (int hit = 0; hit < body.mostHits; ++hit) {
        const QColor colour = hit < body.hits ? colours.witch : faded(colours.mutedText, 0.35);
        paintHeart(painter, left + QPointF(heartPitch * (hit + 0.5), 0), 3.6, colour, colours);
    }
}

} // namespace soundcheck
