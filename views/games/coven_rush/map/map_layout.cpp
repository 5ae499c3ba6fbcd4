#include "views/games/coven_rush/map/map_layout.h"

#include "model/base/random.h"
#include "model/base/text.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "views/games/coven_rush/map/forest_overlays.h"
#include "views/map/drawing.h"

#include <algorithm>
#include <numbers>

namespace soundcheck {
namespace {

// Radii in pixels, before the symbol scale.
constexpr std::array<double, levelCount> radiusByLevel{1.7, 2.4, 3.2, 5.2};
constexpr double wildShrink = 0.5;
constexpr double standingLegendRadius = 5;
constexpr double sleepingLegendRadius = 3.4;
constexpr double witchRadius = 7.5;
constexpr double huddleSpacing = 3.8;

// Tokens' radii in pixels at the fight scale. They grow more slowly than the ground, until the
// bodies themselves are as large.
constexpr double fightScale = 4; // Pixels to the metre.
constexpr std::array<double, levelCount> tokenRadiusByLevel{7.6, 10, 12.6, 21};
constexpr double witchTokenRadius = 12.6;
constexpr double treetopLift = 2.4; // Radii.

double tokenGrowth(const Projection& view)
{
    return std::sqrt(view.scale() / fightScale);
}

/// A symbol that crowds stand round rather than on.
struct Obstacle {
    QPointF centre;
    double radius = 0;
};

std::vector<Obstacle> obstaclesOf(const ForestScene& scene)
{
    std::vector<Obstacle> obstacles;
    for (const SoundsystemMark& soundsystem : scene.frame.soundsystems) {
        const QPointF centre = scene.view.toScreen(soundsystem.position);
        const double radius = soundsystemRadius(scene, soundsystem);
        if (!soundsystem.fellAt && scene.shows(centre, -radius)) {
            obstacles.push_back({centre, radius + 2.5 * scene.view.symbolScale()});
        }
    }
    return obstacles;
}

/// Squeezes the disc round the nearest obstacle into a ring, with no jump at the ring's rim.
QPointF clearOf(const std::vector<Obstacle>& obstacles, QPointF point)
{
    constexpr double rim = 3; // Radii.
    const Obstacle* nearest = nullptr;
    double nearestSquared = std::numeric_limits<double>::infinity();
    for (const Obstacle& obstacle : obstacles) {
        const QPointF away = point - obstacle.centre;
        if (const double squared = QPointF::dotProduct(away, away); squared < nearestSquared) {
            nearest = &obstacle;
            nearestSquared = squared;
        }
    }
    const double gap = std::sqrt(nearestSquared);
    if (!nearest || gap >= rim * nearest->radius) {
        return point;
    }
    const QPointF direction = gap > 0 ? (point - nearest->centre) / gap : QPointF(0, -1);
    return nearest->centre + direction * (nearest->radius + gap * (rim - 1) / rim);
}

/// A sunflower's spiral, which packs tighter as it grows so that a horde stays a blot.
QPointF huddleOffset(int place, double spacing)
{
    constexpr double goldenAngle = 2 * std::numbers::pi * (2 - std::numbers::phi);
    return place == 0 ? QPointF() : offsetAt(place * goldenAngle, spacing * std::pow(place, 0.42));
}

/// From afar a crowd would be a single symbol, so each member keeps to a spot of its own nearby.
/// Close up there is room, and the scatter dies away.
QPointF scatterOf(std::int64_t id, const Projection& view)
{
    constexpr double pixelsFromAfar = 10;
    constexpr double metresOfRoom = 8;
    const double reach = pixelsFromAfar * view.symbolScale() - metresOfRoom * view.scale();
    const Draw draw(id, Purpose::StartPlace);
    return offsetAt(draw.between(0, 2 * std::numbers::pi),
                    std::max(reach, 0.0) * std::sqrt(draw.of(1).unit()));
}

Glyph glyphOf(const CreatureMark& creature)
{
    constexpr std::array byState{Glyph::Wild, Glyph::Enraged, Glyph::Happy, Glyph::Leashed,
                                 Glyph::Dazed};
    return creature.activity == Activity::Stalled ? Glyph::Stalled
                                                  : byState.at(static_cast<int>(creature.state));
}

Stamp stampOf(const ForestScene& scene, const CreatureMark& creature,
              const std::vector<Obstacle>& obstacles)
{
    const double size = scene.view.symbolScale();
    const double radius = radiusByLevel.at(creature.level) * size;
    const QPointF place = scene.view.toScreen(creature.position);
    const QPointF inHuddle = huddleOffset(creature.huddle, huddleSpacing * size);
    if (creature.state == CreatureState::Wild) {
        // From afar there are thousands in view, and they must stay a texture.
        return {Glyph::Wild, place + inHuddle, radius * wildShrink * std::min(1.0, size * size)};
    }
    const bool loose = creature.huddle == 0 && creature.state == CreatureState::Enraged;
    const QPointF offset = loose ? scatterOf(creature.id, scene.view) : inHuddle;
    return {glyphOf(creature), clearOf(obstacles, place + offset), radius};
}

Stamp stampOf(const ForestScene& scene, const LegendMark& legend,
              const std::vector<Obstacle>& obstacles)
{
    const double radius = legend.mood == Mood::Asleep ? sleepingLegendRadius : standingLegendRadius;
    return {glyphOf(legend.mood), clearOf(obstacles, scene.view.toScreen(legend.position)),
            radius * scene.view.symbolScale()};
}

/// As the camera closes in, it moves to where it really is and grows to the size of its token.
void embody(PlacedCreature& creature, Point position, const ForestScene& scene)
{
    const double closeness = scene.closeness();
    const double radius = std::max(tokenRadiusByLevel.at(creature.level) * tokenGrowth(scene.view),
                                   creature.body->radius * scene.view.scale());
    const double lift = creature.body->pose == Pose::Airborne ? leapLift * radius : 0;
    const QPointF centre = scene.view.toScreen(position) - QPointF(0, lift);
    creature.stamp.centre += (centre - creature.stamp.centre) * closeness;
    creature.reach = std::lerp(creature.stamp.radius, radius, closeness);
}

/// Finds each label a place that covers no earlier one and no overlay and, if it can, no symbol.
class LabelPlacer {
public:
    explicit LabelPlacer(const ForestScene& scene) : m_scene(scene), m_overlays(overlayBoxes(scene))
    {
        for (const Obstacle& obstacle : obstaclesOf(scene)) {
            m_symbols.push_back(squareAround(obstacle.centre, obstacle.radius));
        }
        if (scene.frame.witch) {
            const Stamp witch = witchStamp(scene);
            m_symbols.push_back(squareAround(witch.centre, witch.radius));
        }
    }

    void place(Subject subject, Point anchor, const std::string& words, const QColor& colour)
    {
        const double widestText = std::min(190.0, m_scene.view.viewport().width() - 20);
        const QPointF centre = m_scene.view.toScreen(anchor);
        if (!m_scene.shows(centre, 0)) {
            return;
        }
        const QString text = elided(QString::fromStdString(words), m_font, widestText);
        if (const auto box = roomBeside(centre, {textWidth(text, m_font) + 11, 17})) {
            m_labels.push_back({subject, *box, text, colour});
        }
    }

    const std::vector<PlacedLabel>& labels() const { return m_labels; }

private:
    std::optional<QRectF> roomBeside(QPointF centre, QSizeF size) const
    {
        constexpr std::array<QPointF, 8> sides{
            {{1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
        const QRectF stage = m_scene.view.viewport().adjusted(2, 2, -2, -2);
        std::optional<QRectF> fallback;
        for (const QPointF side : sides) {
            const double gap = (side.manhattanLength() > 1 ? 12 : 18) * m_scene.view.symbolScale();
            QRectF box({}, size);
            box.moveCenter(centre + QPointF(side.x() * (gap + size.width() / 2),
                                            side.y() * (gap + size.height() / 2)));
            box.moveLeft(std::max(stage.left(), std::min(box.left(), stage.right() - box.width())));
            const auto covers = [&](const QRectF& other) { return box.intersects(other); };
            const bool inside = box.top() >= stage.top() && box.bottom() <= stage.bottom();
            if (!inside || std::ranges::any_of(m_overlays, covers) ||
                std::ranges::any_of(m_labels, covers, &PlacedLabel::box)) {
                continue;
            }
            if (std::ranges::none_of(m_symbols, covers)) {
                return box;
            }
            fallback = fallback.value_or(box);
        }
        return m_labels.size() < labelsThatMayCover ? fallback : std::nullopt;
    }

    static constexpr std::size_t labelsThatMayCover = 3;

    const ForestScene& m_scene;
    QFont m_font = mapFont();
    std::vector<QRectF> m_overlays;
    std::vector<QRectF> m_symbols;
    std::vector<PlacedLabel> m_labels;
};

std::string valueText(double value)
{
    return "F " + roundedNumber(std::round(value));
}

std::optional<Subject> soundsystemAt(const ForestScene& scene, QPointF pixel, bool fallen)
{
    for (const SoundsystemMark& soundsystem : scene.frame.soundsystems) {
        const double gap = pixelsBetween(pixel, scene.view.toScreen(soundsystem.position));
        if (soundsystem.fellAt.has_value() == fallen &&
            gap <= soundsystemRadius(scene, soundsystem)) {
            return Subject{Subject::Kind::Base, soundsystem.area};
        }
    }
    return std::nullopt;
}

std::optional<Subject> creatureAt(const ForestScene& scene, QPointF pixel)
{
    constexpr double slack = 2.5;
    std::optional<Subject> nearest;
    double nearestGap = std::numeric_limits<double>::infinity();
    for (const PlacedCreature& creature : placeCreatures(scene)) {
        const double gap = pixelsBetween(pixel, creature.stamp.centre);
        if (gap <= creature.reach + slack && gap <= nearestGap) {
            nearest = Subject{Subject::Kind::Thing, creature.id};
            nearestGap = gap;
        }
    }
    return nearest;
}

std::optional<Subject> areaAt(const ForestScene& scene, QPointF pixel)
{
    const std::vector<AreaShape>& areas = scene.frame.terrain->areas;
    const auto found = std::ranges::find_if(areas, [&](const AreaShape& area) {
        return scene.view.toScreen(area.outline).containsPoint(pixel, Qt::OddEvenFill);
    });
    if (found == areas.end()) {
        return std::nullopt;
    }
    return Subject{Subject::Kind::Area, found - areas.begin()};
}

} // namespace

double soundsystemRadius(const ForestScene& scene, const SoundsystemMark& soundsystem)
{
    const double symbol = soundsystem.area == scene.frame.terrain->home ? 11 : 8.5;
    return std::max(symbol * scene.view.symbolScale(), soundsystem.radius * scene.view.scale());
}

Glyph glyphOf(Mood mood)
{
    constexpr std::array byMood{Glyph::SleepingLegend, Glyph::RestlessLegend, Glyph::AngryLegend,
                                Glyph::HappyLegend};
    return byMood.at(static_cast<int>(mood));
}

Stamp witchStamp(const ForestScene& scene)
{
    const WitchMark& witch = *scene.frame.witch;
    const QPointF ground = scene.view.toScreen(witch.position);
    Stamp stamp{Glyph::Witch, clearOf(obstaclesOf(scene), ground),
                witchRadius * scene.view.symbolScale()};
    if (witch.body) {
        const double radius = std::max(witchTokenRadius * tokenGrowth(scene.view), 10.0);
        const QPointF centre = ground - QPointF(0, treetopLift * radius * witch.body->height);
        stamp.centre += (centre - stamp.centre) * scene.closeness();
        stamp.radius = std::lerp(stamp.radius, radius, scene.closeness());
    }
    return stamp;
}

std::vector<PlacedCreature> placeCreatures(const ForestScene& scene)
{
    const std::vector<Obstacle> obstacles = obstaclesOf(scene);
    std::vector<PlacedCreature> placed;
    placed.reserve(scene.frame.creatures.size() + scene.frame.legends.size());
    const bool close = scene.closeness() > 0;
    const auto place = [&](const auto& mark, Level level) {
        constexpr double furthestReach = 200; // Pixels.
        if (close && !scene.shows(scene.view.toScreen(mark.position), -furthestReach)) {
            return;
        }
        const Stamp stamp = stampOf(scene, mark, obstacles);
        PlacedCreature creature{mark.id, stamp,      mark.healthShare, mark.species,
                                level,   &mark.body, stamp.radius};
        if (close) {
            embody(creature, mark.position, scene);
        }
        if (scene.shows(creature.stamp.centre, close ? -creature.reach : creature.reach)) {
            placed.push_back(creature);
        }
    };
    for (const CreatureMark& creature : scene.frame.creatures) {
        if (close || scene.look.showWild || creature.state != CreatureState::Wild) {
            place(creature, creature.level);
        }
    }
    for (const LegendMark& legend : scene.frame.legends) {
        place(legend, Legend);
    }
    std::ranges::stable_sort(placed, {},
                             [](const PlacedCreature& creature) { return creature.stamp.glyph; });
    return placed;
}

std::vector<PlacedLabel> placeLabels(const ForestScene& scene)
{
    LabelPlacer placer(scene);
    const std::optional<WitchMark>& witch = scene.frame.witch;
    if (witch && !witch->body && !witch->task.empty()) {
        placer.place({Subject::Kind::Player}, witch->position, witch->task, scene.colours.witch);
    }
    if (witch && witch->army && scene.closeness() == 0) {
        placer.place({Subject::Kind::Player}, *witch->army, "army " + valueText(witch->armyValue),
                     scene.colours.leashed);
    }
    std::vector<SiegeMark> sieges = scene.frame.sieges;
    std::ranges::stable_sort(sieges, std::greater(), &SiegeMark::value);
    for (const SiegeMark& siege : sieges) {
        placer.place({Subject::Kind::Group, siege.area}, siege.position, valueText(siege.value),
                     scene.colours.enraged);
    }
    return placer.labels();
}

std::optional<Subject> subjectAt(const ForestScene& scene, QPointF pixel)
{
    for (const PlacedLabel& label : placeLabels(scene)) {
        if (label.box.contains(pixel)) {
            return label.subject;
        }
    }
    if (scene.frame.witch) {
        const Stamp witch = witchStamp(scene);
        if (pixelsBetween(pixel, witch.centre) <= witch.radius) {
            return Subject{Subject::Kind::Player};
        }
    }
    for (const auto& found : {soundsystemAt(scene, pixel, false), creatureAt(scene, pixel),
                              soundsystemAt(scene, pixel, true)}) {
        if (found) {
            return found;
        }
    }
    return areaAt(scene, pixel);
}

} // namespace soundcheck
