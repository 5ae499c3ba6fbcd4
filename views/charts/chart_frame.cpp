#include "views/charts/chart_frame.h"

#include <QFontMetricsF>
#include <QPainter>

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

void paintXAxis(QPainter& painter, const ChartLayout& layout)
{
    const QFontMetricsF metrics(layout.font);
    const QRectF& plot = layout.plot;
    for (const Tick& tick : layout.xTicks) {
        QPointF at(layout.toPixel(tick.value, 0).x(), plot.bottom() + labelGap - 1);
        if (layout.xUpright) {
            paintTurned(painter, at, 90, Qt::AlignRight | Qt::AlignVCenter, tick.label);
        } else if (layout.xSlanted) {
            const double room = (at.x() - layout.area.left()) * 1.1;
            paintTurned(painter, at + QPointF(3, 4), slantDegrees,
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
    paintText(painter, {plot.center().x(), layout.area.bottom()},
              Qt::AlignHCenter | Qt::AlignBottom, layout.xTitle);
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

} // namespace

void paintGrid(QPainter& painter, const Chart& chart, const ChartLayout& layout, const Theme& theme)
{
    if (chart.heatMap) {
        return;
    }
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
    const QString title = QString::fromStdString(chart.title).simplified();
    painter.setFont(layout.titleFont);
    painter.setPen(theme.text);
    painter.drawText(
        layout.title, Qt::AlignVCenter | Qt::TextDontClip,
        QFontMetricsF(layout.titleFont).elidedText(title, Qt::ElideRight, layout.title.width()));

    painter.setFont(layout.font);
    paintLegend(painter, layout.legend, chart, theme);
    painter.setPen(theme.mutedText);
    if (!hasAnythingToDraw(chart)) {
        paintText(painter, layout.plot.center(), Qt::AlignCenter, "No values to show");
    }
    paintXAxis(painter, layout);
    paintYAxis(painter, layout);
}

} // namespace soundcheck
