#include "views/charts/chart_frame.h"

#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>

namespace soundcheck {
namespace {

/// Text that hangs from a point by the given edges, however large it is.
void paintText(QPainter& painter, QPointF anchor, Qt::Alignment edges, const QString& text)
{
    painter.drawText(QRectF(anchor, QSizeF(0, 0)), edges.toInt() | Qt::TextDontClip, text);
}

void paintTurned(QPainter& painter, QPointF anchor, double degrees, Qt::Alignment edges,
                 const QString& text)
{
    painter.save();
    painter.translate(anchor);
    painter.rotate(-degrees);
    paintText(painter, {}, edges, text);
    painter.restore();
}

void paintXAxis(QPainter& painter, const ChartLayout& layout, bool isStrip)
{
    const QFontMetricsF metrics(layout.font);
    const QRectF& plot = layout.plot;
    for (const Tick& tick : layout.xTicks) {
        QPointF at(layout.toPixel(tick.value, 0).x(), plot.bottom() + labelGap - 1);
        if (layout.xUpright) {
            paintTurned(painter, at, 90, Qt::AlignRight | Qt::AlignVCenter, tick.label);
        } else if (layout.xSlant > 0) {
            const double room = (at.x() - layout.area.left()) * 1.1;
            paintTurned(painter, at + QPointF(3, 4), layout.xSlant,
                        Qt::AlignRight | Qt::AlignVCenter,
                        metrics.elidedText(tick.label, Qt::ElideMiddle, room));
        } else {
            const double half = metrics.size(0, tick.label).width() / 2;
            // A label at the edge is nudged in, but not so far as to meet its neighbour.
            const double overhang = std::max(0.0, at.x() + half - layout.area.right());
            if (overhang <= labelGap) {
                paintText(painter, at - QPointF(overhang, 0), Qt::AlignHCenter | Qt::AlignTop,
                          tick.label);
            }
        }
    }
    if (isStrip) {
        paintText(painter, {layout.area.left(), plot.bottom() + labelGap - 1},
                  Qt::AlignLeft | Qt::AlignTop, layout.xTitle);
    } else {
        const double latest = layout.area.right() - metrics.horizontalAdvance(layout.xTitle) / 2;
        paintText(painter, {std::min(plot.center().x(), latest), layout.area.bottom()},
                  Qt::AlignHCenter | Qt::AlignBottom, layout.xTitle);
    }
}

void paintYAxis(QPainter& painter, const ChartLayout& layout)
{
    const QFontMetricsF metrics(layout.font);
    const QRectF& plot = layout.plot;
    for (const Tick& tick : layout.yTicks) {
        paintText(painter, {plot.left() - labelGap, layout.toPixel(0, tick.value).y()},
                  Qt::AlignRight | Qt::AlignVCenter, tick.label);
    }
    const double half = metrics.size(0, layout.yTitle).width() / 2;
    const double middle = std::max(plot.center().y(), plot.top() - labelGap + half);
    paintTurned(painter, {layout.area.left(), middle}, 90, Qt::AlignHCenter | Qt::AlignTop,
                layout.yTitle);
}

/// A strip's zones run on into those of its neighbours. Only the top one names them, where the
/// legend and the other names leave room.
void paintZones(QPainter& painter, const Chart& chart, const ChartLayout& layout,
                const Theme& theme)
{
    const QRectF& plot = layout.plot;
    const bool isNamed = !chart.strip || chart.strip->isTop;
    const double top = isNamed ? plot.top() - labelGap : layout.area.top();
    const double bottom =
        !chart.strip || chart.strip->isBottom ? plot.bottom() : layout.area.bottom();
    const QFontMetricsF metrics(layout.font);
    std::vector<QRectF> taken{layout.legend.area};
    painter.setFont(layout.font);
    for (const ChartZone& zone : chart.zones) {
        const double left = std::max(plot.left(), layout.toPixel(zone.from, 0).x());
        const double right = std::min(plot.right(), layout.toPixel(zone.to, 0).x());
        if (right <= left) {
            continue;
        }
        QColor wash = theme.colour(zone.colour);
        painter.setPen(wash);
        wash.setAlphaF(0.13F);
        painter.fillRect(QRectF(left, top, right - left, bottom - top), wash);

        const QString name = QString::fromStdString(zone.label);
        const double width = metrics.horizontalAdvance(name) + 4;
        QRectF label((left + right - width) / 2, top - labelHeight, width, labelHeight);
        const auto meets = [&label](const QRectF& other) { return other.intersects(label); };
        if (std::ranges::any_of(taken, meets)) {
            label.moveTop(top);
        }
        if (isNamed && std::ranges::none_of(taken, meets)) {
            painter.drawText(label, Qt::AlignCenter, name);
            taken.push_back(label);
        }
    }
}

} // namespace

void paintGrid(QPainter& painter, const Chart& chart, const ChartLayout& layout, const Theme& theme)
{
    if (chart.heatMap) {
        return;
    }
    paintZones(painter, chart, layout, theme);
    const QRectF& plot = layout.plot;
    const bool sideways = chart.sideways();
    const Range range = sideways ? layout.view.x : layout.view.y;
    for (const Tick& tick : sideways ? layout.xTicks : layout.yTicks) {
        // Among differences, zero is the line that matters.
        painter.setPen(QPen(tick.value == 0 && range.low < 0 ? theme.mutedText : theme.grid, 1));
        const QPointF at = layout.toPixel(tick.value, tick.value);
        const double x = std::floor(at.x()) + 0.5;
        const double y = std::floor(at.y()) + 0.5;
        painter.drawLine(sideways ? QLineF(x, plot.top(), x, plot.bottom())
                                  : QLineF(plot.left(), y, plot.right(), y));
    }
}

void paintLabels(QPainter& painter, const Chart& chart, const ChartLayout& layout,
                 const Theme& theme)
{
    painter.setFont(layout.titleFont);
    painter.setPen(theme.text);
    painter.drawText(layout.title, Qt::AlignVCenter | Qt::TextDontClip, layout.titleText);

    painter.setFont(layout.font);
    paintLegend(painter, layout.legend, chart, theme);
    painter.setPen(theme.mutedText);
    if (!hasAnythingToDraw(chart)) {
        paintText(painter, layout.plot.center(), Qt::AlignCenter, "No values to show");
    }
    paintXAxis(painter, layout, chart.strip.has_value());
    paintYAxis(painter, layout);
}

} // namespace soundcheck
