#include "views/map/fall_layer.h"

#include "model/base/text.h"
#include "views/map/drawing.h"

#include <QPainter>

#include <fmt/format.h>

#include <numbers>

namespace soundcheck {
namespace {

/// From early to late. It darkens all the way, so it reads without colour vision.
QColor rampColour(double share)
{
    constexpr std::array<QRgb, 5> ramp{0xfcd34a, 0xf58c46, 0xd6507a, 0x9640b0, 0x4b47b8};
    const double position = std::clamp(share, 0.0, 1.0) * (ramp.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(position), ramp.size() - 2);
    return mixed(ramp[below], ramp[below + 1], position - static_cast<double>(below));
}

QPolygonF hexagon(QPointF centre, double width)
{
    QPolygonF shape;
    for (int corner = 0; corner < 6; ++corner) {
        shape.append(centre +
                     offsetAt((corner + 0.5) * std::numbers::pi / 3, width / std::numbers::sqrt3));
    }
    return shape;
}

void paintRamp(QPainter& painter, const QRectF& swatch, const Theme& theme, const FallScale& scale)
{
    const QRectF bar = swatch.adjusted(26, 4, -26, -4);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        gradient.setColorAt(share, rampColour(share));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(gradient);
    painter.drawRoundedRect(bar, 3, 3);
    const auto label = [&](const QRectF& box, double minute, Qt::Alignment alignment) {
        drawLabel(painter, box, QString::number(qRound(minute)), mapFont(), theme.text, alignment);
    };
    label(swatch.adjusted(0, 0, -bar.width() - 30, 0), scale.earliest, Qt::AlignRight);
    label(swatch.adjusted(bar.width() + 30, 0, 0, 0), scale.latest, Qt::AlignLeft);
}

void paintSizes(QPainter& painter, const QRectF& swatch, const Theme& theme)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.mutedText);
    painter.drawPolygon(hexagon({swatch.left() + 4, swatch.center().y()}, 5));
    painter.drawPolygon(hexagon({swatch.left() + 15, swatch.center().y()}, 11));
}

} // namespace

FallScale fallScaleOf(const std::vector<FallMap>& maps)
{
    std::optional<FallScale> scale;
    for (const FallMap& map : maps) {
        for (const FallCell& cell : map.cells) {
            const FallScale soFar = scale.value_or(FallScale{cell.medianMinute, cell.medianMinute});
            scale = {std::min(soFar.earliest, cell.medianMinute),
                     std::max(soFar.latest, cell.medianMinute),
                     std::max(soFar.mostPerRun, static_cast<double>(cell.count) / map.runs)};
        }
    }
    return scale.value_or(FallScale());
}

void FallLayer::paint(QPainter& painter, const MapScene& scene, const MapPainter& mapPainter) const
{
    painter.fillRect(scene.view.viewport(), faded(mapPainter.backdrop(scene.theme), 0.85));
    painter.setPen(Qt::NoPen);
    // Home falls in nearly every run. Measured against it, every other cell would be a speck.
    const double fullSizeAt = scale.mostPerRun / 4;
    const double span = std::max(scale.latest - scale.earliest, 1e-9);
    for (const FallCell& cell : map.cells) {
        const double often = std::min(1.0, static_cast<double>(cell.count) / map.runs / fullSizeAt);
        const double width = map.cellWidth * scene.view.scale() * (0.2 + 0.74 * std::sqrt(often));
        painter.setBrush(rampColour((cell.medianMinute - scale.earliest) / span));
        painter.drawPolygon(hexagon(scene.view.toScreen(cell.centre), width));
    }
    const double homeRadius = std::clamp(0.3 * map.cellWidth * scene.view.scale(), 4.0, 14.0);
    mapPainter.paintHome(painter, scene.view.toScreen(Point{}), homeRadius, scene.theme);
}

std::vector<std::string> FallLayer::readings() const
{
    std::int64_t falls = 0;
    for (const FallCell& cell : map.cells) {
        falls += cell.count;
    }
    return {map.runs == 0 ? "no batch of seeds for this run"
                          : counted(falls, "fall") + " over " + counted(map.runs, "seed")};
}

std::vector<KeyEntry> FallLayer::key(const Look& look) const
{
    const auto ramp = [ends = scale](QPainter& painter, const QRectF& swatch, const Theme& theme) {
        paintRamp(painter, swatch, theme, ends);
    };
    const auto home = [look](QPainter& painter, const QRectF& swatch, const Theme& theme) {
        makeMapPainter(look, Caching::Off)->paintHome(painter, swatch.center(), 6.5, theme);
    };
    return {{"median minute of a fall there", 170, ramp},
            {"few falls, many falls", 22, paintSizes},
            {"home: each seed has its own map, so places are measured from here", 13, home}};
}

std::string FallLayer::describe(Point place) const
{
    const auto gap = [&](const FallCell& cell) { return distance(cell.centre, place); };
    const auto cell = std::ranges::min_element(map.cells, {}, gap);
    if (cell == map.cells.end() || gap(*cell) > map.cellWidth / std::numbers::sqrt3) {
        return {};
    }
    const double fromHome = std::round(length(cell->centre));
    return fmt::format("{}: {} over {}, half of them by minute {}",
                       fromHome == 0 ? "At home" : roundedNumber(fromHome) + " m from home",
                       counted(cell->count, "fall"), counted(map.runs, "seed"),
                       roundedNumber(cell->medianMinute));
}

} // namespace soundcheck
