#include "views/games/coven_rush/map/forest_painter.h"

#include "model/games/coven_rush/knobs/assembly.h"
#include "views/games/coven_rush/map/forest_key.h"
#include "views/games/coven_rush/map/forest_overlays.h"
#include "views/games/coven_rush/map/ground_painter.h"
#include "views/games/coven_rush/map/map_layout.h"
#include "views/games/coven_rush/map/mark_painter.h"
#include "views/games/coven_rush/map/sprites.h"
#include "views/map/overlay_painter.h"

#include <QPainter>

namespace soundcheck {
namespace {

Point roundedTo(Point place, double step)
{
    return Point{std::round(place.x / step), std::round(place.z / step)} * step;
}

/// Fights under different presets drift apart, and the one camera must hold them all.
std::optional<Camera> cameraOnStages(std::span<const ForestFrame* const> frames)
{
    constexpr double roomForTokens = 1.15; // They are larger than the bodies that a stage holds.
    QRectF all;
    for (const ForestFrame* frame : frames) {
        if (const std::optional<FightMark>& stage = frame->stage) {
            const double half = std::max(roomForTokens * stage->radius, closestExtent / 2);
            all |= QRectF(stage->position.x - half, stage->position.z - half, 2 * half, 2 * half);
        }
    }
    if (all.isNull()) {
        return std::nullopt;
    }
    return Camera{{all.center().x(), all.center().y()}, {all.width(), all.height()}};
}

/// Frames the areas that have woken, the next two, and the witch. Or else an arena's stage.
Camera cameraOnForests(std::span<const ForestFrame* const> frames)
{
    if (const std::optional<Camera> onStages = cameraOnStages(frames)) {
        return *onStages;
    }
    std::vector<Point> places;
    double areaWidth = closestExtent;
    for (const ForestFrame* frame : frames) {
        if (!frame->terrain) {
            continue;
        }
        const ForestTerrain& terrain = *frame->terrain;
        areaWidth = std::max(areaWidth, terrain.areaWidth);
        for (std::size_t area = 0; area < frame->areas.size(); ++area) {
            if (frame->areas[area] != AreaState::Wild) {
                places.push_back(terrain.areas[area].site);
            }
        }
        if (frame->witch) {
            // Rounded, so that the camera does not creep after her every step.
            places.push_back(roundedTo(frame->witch->position, areaWidth / 2));
        }
    }
    Camera camera = cameraAround(places, 0.6 * areaWidth);
    const double leastExtent = 3.5 * areaWidth;
    camera.extent = {std::max(camera.extent.x, leastExtent),
                     std::max(camera.extent.z, leastExtent)};
    return camera;
}

/// What the keyboard steps through: all that is awake, then the areas that are about to wake.
/// From close by, it is the bodies in view.
std::vector<Subject> awakeSubjects(const ForestScene& scene)
{
    const ForestFrame& frame = scene.frame;
    std::vector<Subject> subjects;
    if (frame.witch) {
        subjects.push_back({Subject::Kind::Player});
    }
    if (scene.closeness() > 0) {
        for (const PlacedCreature& creature : placeCreatures(scene)) {
            subjects.push_back({Subject::Kind::Thing, creature.id});
        }
        return subjects;
    }
    for (const SiegeMark& siege : frame.sieges) {
        subjects.push_back({Subject::Kind::Group, siege.area});
    }
    for (const SoundsystemMark& soundsystem : frame.soundsystems) {
        subjects.push_back({Subject::Kind::Base, soundsystem.area});
    }
    for (int area = 0; area < std::ssize(frame.areas); ++area) {
        if (frame.areas[area] == AreaState::Next || frame.areas[area] == AreaState::AfterNext) {
            subjects.push_back({Subject::Kind::Area, area});
        }
    }
    for (const LegendMark& legend : frame.legends) {
        if (legend.mood != Mood::Asleep) {
            subjects.push_back({Subject::Kind::Thing, legend.id});
        }
    }
    for (const CreatureMark& creature : frame.creatures) {
        if (creature.state != CreatureState::Wild) {
            subjects.push_back({Subject::Kind::Thing, creature.id});
        }
    }
    return subjects;
}

std::vector<const ForestFrame*> forestsOf(const std::vector<const Frame*>& frames)
{
    std::vector<const ForestFrame*> forests;
    forests.reserve(frames.size());
    for (const Frame* frame : frames) {
        forests.push_back(&forestOf(*frame));
    }
    return forests;
}

class ForestPainter final : public MapPainter {
public:
    ForestPainter(const Look& look, Caching caching)
        : m_look(forestLookOf(look.knobs)),
          m_caches(caching == Caching::On)
    {
    }

    void paintGround(QPainter& painter, const MapScene& scene) override
    {
        if (m_caches) {
            m_ground.paint(painter, inFull(scene));
        } else {
            soundcheck::paintGround(painter, inFull(scene));
        }
    }

    void paintMarks(QPainter& painter, const MapScene& scene,
                    const std::optional<Subject>& selection) override
    {
        const ForestScene forest = inFull(scene);
        soundcheck::paintMarks(painter, forest, m_caches ? &m_sprites : nullptr);
        if (selection) {
            paintSelection(painter, forest, *selection);
        }
        const bool anyStands = std::ranges::any_of(
            forest.frame.soundsystems, [](const SoundsystemMark& mark) { return !mark.fellAt; });
        paintEnding(painter, scene, anyStands ? forest.colours.happy : forest.colours.enraged);
        paintCaption(painter, forest);
        paintLocator(painter, forest);
    }

    QColor backdrop(const Theme& theme) const override { return mapColours(theme, m_look).beyond; }

    void paintHome(QPainter& painter, QPointF centre, double radius,
                   const Theme& theme) const override
    {
        paintSoundsystem(painter, {centre, radius, 0, true}, mapColours(theme, m_look));
    }

    std::optional<Subject> subjectAt(const MapScene& scene, QPointF pixel) const override
    {
        return soundcheck::subjectAt(inFull(scene), pixel);
    }

    std::vector<Subject> subjectsInTurn(const MapScene& scene) const override
    {
        return awakeSubjects(inFull(scene));
    }

    Camera cameraOnAction(const std::vector<const Frame*>& frames) const override
    {
        return cameraOnForests(forestsOf(frames));
    }

    std::optional<double> closeness(const Frame& frame, const Projection& view) const override
    {
        const ForestFrame& forest = forestOf(frame);
        return hasBodies(forest) ? std::optional(closenessOf(forest, view)) : std::nullopt;
    }

    std::vector<KeyEntry> key(const std::vector<const Frame*>& frames) const override
    {
        return inColour(keyFor(forestsOf(frames), m_look));
    }

    std::vector<KeyEntry> closeKey(const std::vector<const Frame*>& frames) const override
    {
        return inColour(closeKeyFor(forestsOf(frames)));
    }

private:
    ForestScene inFull(const MapScene& scene) const
    {
        return {forestOf(scene.frame), m_look, mapColours(scene.theme, m_look), scene.view};
    }

    std::vector<KeyEntry> inColour(std::vector<ForestKeyEntry> entries) const
    {
        std::vector<KeyEntry> coloured;
        coloured.reserve(entries.size());
        for (ForestKeyEntry& entry : entries) {
            coloured.push_back({entry.label, entry.swatchWidth,
                                [paint = std::move(entry.paintSwatch), look = m_look](
                                    QPainter& painter, const QRectF& swatch, const Theme& theme) {
                                    paint(painter, swatch, mapColours(theme, look));
                                }});
        }
        return coloured;
    }

    ForestLook m_look;
    bool m_caches;
    GroundCache m_ground;
    Sprites m_sprites;
};

} // namespace

void addForestPainter(Game& game)
{
    game.addAbility(OwnPainter{[](const Look& look, Caching caching) {
        return std::make_unique<ForestPainter>(look, caching);
    }});
}

} // namespace soundcheck
