#include "views/map/overlay_painter.h"

#include "model/base/text.h"
#include "views/map/drawing.h"

#include <QPainter>

namespace soundcheck {
namespace {

constexpr double secondRowHeight = 22;
constexpr double longestScaleBar = 80;
constexpr double scaleLabelWidth = 45;

QString readingsWithin(std::vector<std::string> readings, const QFont& font, double width)
{
    for (; !readings.empty(); readings.pop_back()) {
        QString text = QString::fromStdString(join(readings, "  ·  "));
        if (textWidth(text, font) <= width) {
            return text;
        }
    }
    return {};
}

} // namespace

void paintHeader(QPainter& painter, const MapScene& scene, const MapHeader& header)
{
    constexpr double nameIndent = 24;
    constexpr double gap = 14;
    constexpr double widthKeptForName = 200; // On a narrow map, the name matters most.
    const QRectF& viewport = scene.view.viewport();
    const QFont nameFont = mapFont(13, QFont::DemiBold);
    const QFont readingFont = mapFont(12);

    const double room = viewport.width() - 2 * overlay::inset - nameIndent - overlay::padding;
    const QString name =
        elided(QString::fromStdString(header.name).simplified(), nameFont,
               std::max(0.7 * room, std::min(room, widthKeptForName)), Qt::ElideMiddle);
    const double nameWidth = textWidth(name, nameFont);
    const QString readings = readingsWithin(header.readings, readingFont, room - nameWidth - gap);
    const double readingsWidth = readings.isEmpty() ? 0 : gap + textWidth(readings, readingFont);

    const QRectF chip(viewport.left() + overlay::inset, viewport.top() + overlay::inset,
                      nameIndent + nameWidth + readingsWidth + overlay::padding,
                      overlay::headerHeight);
    drawChip(painter, chip, scene.theme.field);
    painter.setBrush(header.colour);
    painter.drawEllipse(QPointF(chip.left() + 13, chip.center().y()), 4.5, 4.5);
    drawLabel(painter, chip.adjusted(nameIndent, 0, 0, 0), name, nameFont, scene.theme.text,
              Qt::AlignLeft);
    drawLabel(painter, chip.adjusted(nameIndent + nameWidth + gap, 0, 0, 0), readings, readingFont,
              scene.theme.mutedText, Qt::AlignLeft);
}

void paintEnding(QPainter& painter, const MapScene& scene, const QColor& colour)
{
    if (scene.frame.ending.empty()) {
        return;
    }
    const QRectF& viewport = scene.view.viewport();
    const QFont font = mapFont(12, QFont::DemiBold);
    const QString text =
        elided(QString::fromStdString(scene.frame.ending + "  ·  " + clockTime(scene.frame.time)),
               font, viewport.width() - 2 * (overlay::inset + overlay::padding));
    const QRectF chip = secondRowBox(scene.view, textWidth(text, font) + 2 * overlay::padding);
    drawChip(painter, chip, colour);
    drawLabel(painter, chip, text, font, scene.theme.field);
}

void paintScaleBar(QPainter& painter, const MapScene& scene)
{
    const double metres = roundStepWithin(longestScaleBar / scene.view.scale());
    const QPointF start = scene.view.viewport().bottomLeft() + QPointF(12, -13.5);
    const QPointF end = start + QPointF(metres * scene.view.scale(), 0);
    const QPointF tick(0, -4);
    painter.setPen(QPen(scene.theme.mutedText, 1));
    painter.drawPolyline(QPolygonF{start + tick, start, end, end + tick});
    const std::string label =
        metres >= 1000 ? exactNumber(metres / 1000) + " km" : exactNumber(metres) + " m";
    drawLabel(painter, QRectF(end + QPointF(6, -10), QSizeF(scaleLabelWidth, 16)),
              QString::fromStdString(label), mapFont(), scene.theme.mutedText, Qt::AlignLeft);
}

QRectF secondRowBox(const Projection& view, double width)
{
    return {view.viewport().topLeft() + QPointF(overlay::inset, overlay::secondRow),
            QSizeF(width, secondRowHeight)};
}

std::vector<QRectF> overlayBoxes(const Projection& view, bool hasSecondRow)
{
    constexpr double scaleBarHeight = 24;
    const QRectF& viewport = view.viewport();
    const double headerBottom = hasSecondRow ? overlay::secondRow + secondRowHeight
                                             : overlay::inset + overlay::headerHeight;
    return {{viewport.topLeft(), QSizeF(viewport.width(), headerBottom + 2)},
            {viewport.left(), viewport.bottom() - scaleBarHeight,
             2 * overlay::inset + longestScaleBar + scaleLabelWidth, scaleBarHeight}};
}

double roundStepWithin(double limit)
{
    const double power = std::pow(10, std::floor(std::log10(limit)));
    for (const double multiple : {5, 2}) {
        if (multiple * power <= limit) {
            return multiple * power;
        }
    }
    return power;
}

} // namespace soundcheck
