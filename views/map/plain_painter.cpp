#include "model/api/game.h"
#include "views/map/drawing.h"
#include "views/map/map_painter.h"
#include "views/map/overlay_painter.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <numbers>
#include <ranges>

namespace soundcheck {
namespace {

using ThingKind = Thing::Kind;

/// From the lowest layer to the highest.
constexpr std::array kindsInLayers{ThingKind::Base, ThingKind::Neutral, ThingKind::Ally,
                                   ThingKind::Enemy, ThingKind::Player};
/// In the order of Thing::Kind.
constexpr std::array thingNames{"player", "enemy", "ally", "neutral", "base"};

QColor thingColour(ThingKind kind, const Theme& theme)
{
    const std::array colours{theme.accent, theme.enemy, theme.friendly, theme.mutedText,
                             theme.warning};
    return colours.at(static_cast<std::size_t>(kind));
}

double thingRadius(const Thing& thing, const Projection& view)
{
    constexpr std::array<double, Thing::largestSize> bySize{2.2, 3, 4, 5.6};
    const bool standsOut = thing.kind == ThingKind::Player || thing.kind == ThingKind::Base;
    return bySize.at(thing.size - 1) * (standsOut ? 1.5 : 1) * view.symbolScale();
}

/// No two kinds share a shape, so none depends on its colour alone.
QPolygonF thingOutline(ThingKind kind, double radius)
{
    if (kind == ThingKind::Player) {
        return starOutline(5, 1.3 * radius, 0.6 * radius);
    }
    constexpr std::array cornersByKind{0, 3, 4, 16, 6};
    const int corners = cornersByKind.at(static_cast<std::size_t>(kind));
    const double firstAngle = std::numbers::pi * (corners == 4 ? 0.25 : -0.5);
    QPolygonF outline;
    for (int corner = 0; corner < corners; ++corner) {
        outline << offsetAt(firstAngle + 2 * std::numbers::pi * corner / corners,
                            corners < 5 ? 1.25 * radius : radius);
    }
    return outline;
}

void paintThing(QPainter& painter, ThingKind kind, QPointF centre, double radius,
                const Theme& theme)
{
    painter.setPen(QPen(theme.field, 1));
    painter.setBrush(thingColour(kind, theme));
    painter.drawPolygon(thingOutline(kind, radius).translated(centre));
}

void paintHealth(QPainter& painter, QPointF centre, double radius, double share, const Theme& theme)
{
    QRectF bar(centre + QPointF(-radius, 1.3 * radius + 1), QSizeF(2 * radius, 2.5));
    painter.fillRect(bar, faded(theme.text, 0.25));
    bar.setWidth(bar.width() * share);
    painter.fillRect(bar, share > 0.25 ? theme.friendly : theme.enemy);
}

QColor shadeColour(Shade shade, const Theme& theme)
{
    if (shade == Shade::Plain) {
        return mixed(theme.field, theme.mutedText, 0.22);
    }
    return mixed(theme.field, shade == Shade::Lit ? theme.accent : theme.enemy, 0.35);
}

class PlainPainter final : public MapPainter {
public:
    void paintGround(QPainter& painter, const MapScene& scene) override
    {
        painter.fillRect(scene.view.viewport(), backdrop(scene.theme));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(backdrop(scene.theme), 1));
        for (std::size_t area = 0; area < scene.frame.shades.size(); ++area) {
            painter.setBrush(shadeColour(scene.frame.shades[area], scene.theme));
            drawPolygonWithin(painter,
                              scene.view.toScreen(scene.frame.terrain->areas[area].outline),
                              scene.view.viewport());
        }
    }

    void paintMarks(QPainter& painter, const MapScene& scene,
                    const std::optional<Subject>& selection) override
    {
        const auto& [frame, view, theme] = scene;
        drawPolylineWithin(painter, view.toScreen(frame.trail), view.viewport(),
                           QPen(faded(theme.accent, 0.5), 1.5));
        for (const ShotMark& shot : frame.shots) {
            drawPolylineWithin(painter, view.toScreen(std::array{shot.from, shot.to}),
                               view.viewport(),
                               QPen(shot.friendly ? theme.friendly : theme.enemy, 1.5));
        }
        paintThings(painter, scene);
        for (const LabelMark& label : frame.labels) {
            constexpr QSizeF room(190, 17);
            const QPointF corner = view.toScreen(label.position) - QPointF(room.width() / 2, 28);
            drawLabel(painter, {corner, room},
                      elided(QString::fromStdString(label.text), mapFont(), room.width()),
                      mapFont(), faded(theme.text, 1 - label.faded));
        }
        if (selection) {
            drawPolylineWithin(painter, selectionOutline(scene, *selection), view.viewport(),
                               QPen(theme.text, 1.8));
        }
        paintEnding(painter, scene, theme.text);
    }

    QColor backdrop(const Theme& theme) const override { return theme.card; }

    void paintHome(QPainter& painter, QPointF centre, double radius,
                   const Theme& theme) const override
    {
        paintThing(painter, ThingKind::Base, centre, radius, theme);
    }

    std::optional<Subject> subjectAt(const MapScene& scene, QPointF pixel) const override
    {
        constexpr double slack = 2.5;
        const auto gapTo = [&](const Thing& thing) {
            return pixelsBetween(pixel, scene.view.toScreen(thing.position));
        };
        const auto nearest = std::ranges::min_element(scene.frame.things, {}, gapTo);
        if (nearest != scene.frame.things.end() &&
            gapTo(*nearest) <= thingRadius(*nearest, scene.view) + slack) {
            return nearest->subject();
        }
        const std::vector<AreaShape>& areas = scene.frame.terrain->areas;
        for (int area = static_cast<int>(areas.size()) - 1; area >= 0; --area) {
            if (scene.view.toScreen(areas[area].outline).containsPoint(pixel, Qt::OddEvenFill)) {
                return Subject{Subject::Kind::Area, area};
            }
        }
        return std::nullopt;
    }

    std::vector<Subject> subjectsInTurn(const MapScene& scene) const override
    {
        std::vector<Subject> subjects;
        std::ranges::transform(scene.frame.things, std::back_inserter(subjects), &Thing::subject);
        return subjects;
    }

    Camera cameraOnAction(const std::vector<const Frame*>& frames) const override
    {
        constexpr double withMargin = 1.1;
        QPolygonF places;
        for (const Frame* frame : frames) {
            for (const Point place :
                 frame->terrain ? frame->terrain->bounds : std::vector<Point>()) {
                places << QPointF(place.x, place.z);
            }
        }
        const QRectF all = places.boundingRect();
        return {
            {all.center().x(), all.center().y()},
            {std::max(all.width() * withMargin, 1.0), std::max(all.height() * withMargin, 1.0)}};
    }

    std::vector<KeyEntry> key(const std::vector<const Frame*>& /*frames*/) const override
    {
        std::vector<KeyEntry> entries;
        for (const ThingKind kind : kindsInLayers | std::views::reverse) {
            entries.push_back({thingNames.at(static_cast<std::size_t>(kind)), 12,
                               [kind](QPainter& painter, const QRectF& swatch, const Theme& theme) {
                                   paintThing(painter, kind, swatch.center(), 4.5, theme);
                               }});
        }
        return entries;
    }

private:
    static void paintThings(QPainter& painter, const MapScene& scene)
    {
        for (const ThingKind kind : kindsInLayers) {
            for (const Thing& thing : scene.frame.things) {
                const QPointF centre = scene.view.toScreen(thing.position);
                const double radius = thingRadius(thing, scene.view);
                if (thing.kind != kind ||
                    !scene.view.viewport().intersects(squareAround(centre, radius))) {
                    continue;
                }
                paintThing(painter, kind, centre, radius, scene.theme);
                if (thing.health < 1) {
                    paintHealth(painter, centre, radius, thing.health, scene.theme);
                }
            }
        }
    }

    /// Empty if the subject is not on the map.
    static QPolygonF selectionOutline(const MapScene& scene, const Subject& subject)
    {
        const std::vector<AreaShape>& areas = scene.frame.terrain->areas;
        QPolygonF outline;
        if (subject.kind == Subject::Kind::Area && subject.id < std::ssize(areas)) {
            outline = scene.view.toScreen(areas[subject.id].outline);
            outline << outline.value(0);
        } else if (const auto thing =
                       std::ranges::find(scene.frame.things, subject, &Thing::subject);
                   thing != scene.frame.things.end()) {
            outline = circleOutline(scene.view.toScreen(thing->position),
                                    1.3 * thingRadius(*thing, scene.view) + 3);
        }
        return outline;
    }
};

} // namespace

std::unique_ptr<MapPainter> makeMapPainter(const Look& look, Caching caching)
{
    const auto* own = look.game->ability<OwnPainter>();
    return own != nullptr ? own->make(look, caching) : std::make_unique<PlainPainter>();
}

} // namespace soundcheck
