#include "views/charts/chart_painter.h"

#include "model/base/text.h"
#include "views/charts/chart_frame.h"
#include "views/charts/chart_marks.h"
#include "views/charts/chart_style.h"

#include <QFontMetricsF>
#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace soundcheck {
namespace {

bool isCategorical(const Chart& chart)
{
    // Qt Charts can stand bars only at whole numbers from 0, which rungs are not.
    const bool bars = std::ranges::count(chart.series, Mark::Bars, &ChartSeries::mark) > 0;
    return !chart.heatMap && (!chart.x.categories.empty() || (!chart.x.rungs.empty() && !bars));
}

void paintMarks(QPainter& painter, const Chart& chart, const ChartLayout& layout,
                const Theme& theme)
{
    const bool raster = painter.paintEngine()->type() == QPaintEngine::Raster;
    const QPicture marks =
        !isCategorical(chart)
            ? numericMarks(chart, layout, theme, raster ? Medium::Pixels : Medium::Vectors)
            : categoryMarks(chart, layout, theme);
    painter.save();
    painter.translate(layout.canvas().topLeft());
    // A picture scales itself by the device's resolution, which the caller has already allowed for.
    painter.scale(static_cast<double>(marks.logicalDpiX()) / painter.device()->logicalDpiX(),
                  static_cast<double>(marks.logicalDpiY()) / painter.device()->logicalDpiY());
    painter.drawPicture(0, 0, marks);
    painter.restore();
}

void paintWhisker(QPainter& painter, const ChartLayout& layout, const ChartPoint& point, QPointF at,
                  bool sideways, double shortest)
{
    const auto end = [&](double value) {
        const QPointF pixel = layout.toPixel(value, value);
        return sideways ? QPointF(pixel.x(), at.y()) : QPointF(at.x(), pixel.y());
    };
    const QPointF cap = sideways ? QPointF(0, 2.5) : QPointF(2.5, 0);
    const QPointF low = end(point.low);
    const QPointF high = end(point.high);
    if (QLineF(low, high).length() < shortest) {
        return;
    }
    painter.drawLines(QList<QLineF>{{low, high}, {low - cap, low + cap}, {high - cap, high + cap}});
}

void paintWhiskersAndBounds(QPainter& painter, const Chart& chart, const ChartSeries& series,
                            const ChartLayout& layout, const Theme& theme)
{
    const bool bars = series.mark == Mark::Bars;
    const bool cloud = series.mark == Mark::Dots;
    const QColor ink = bars ? theme.text : markerPen(series, theme).color();
    const QRectF canvas = layout.canvas();
    for (std::size_t index = 0; index < series.points.size(); ++index) {
        const ChartPoint& point = series.points[index];
        const bool whisker = hasInterval(point) && (!isLine(series) || isAlone(series, index));
        if (!whisker && !(point.atLeast && isDrawable(point))) {
            continue;
        }
        const QPointF at = layout.placeOf(chart, series, point);
        if (whisker) {
            // One that would hardly reach out of its ring only clutters it.
            const double shortest = series.mark == Mark::Markers ? 2 * markerSize : 0;
            if (bars && theme.dark) {
                // A pale whisker would be lost on a bright bar.
                painter.setPen(QPen(theme.card, 2.5));
                paintWhisker(painter, layout, point, at, chart.sideways(), shortest);
            }
            painter.setPen(QPen(ink, 1));
            paintWhisker(painter, layout, point, at, chart.sideways(), shortest);
        }
        if (point.atLeast && canvas.contains(at)) {
            const bool hollow = series.mark == Mark::Markers;
            painter.setPen(hollow ? markerPen(series, theme) : QPen(Qt::NoPen));
            painter.setBrush(hollow ? QBrush() : bars ? ink : fillColour(series, theme));
            paintArrowhead(painter, at, cloud ? jointSize : markerSize, chart.sideways());
        }
    }
}

QString cellText(double value)
{
    return isDrawable(value) ? QString::fromStdString(roundedNumber(value)) : "–";
}

/// All or none are written, or the short numbers would seem to matter more than the long.
bool valuesFit(const HeatMap& map, const ChartLayout& layout)
{
    const QFontMetricsF metrics(layout.font);
    const QPointF cell = layout.toPixel(1, 1) - layout.toPixel(0, 0);
    const auto fits = [&](double value) {
        return metrics.horizontalAdvance(cellText(value)) <= cell.x() - 2;
    };
    return std::abs(cell.y()) >= labelHeight - 2 &&
           std::ranges::all_of(map.rows,
                               [&](const auto& row) { return std::ranges::all_of(row, fits); });
}

void paintCellValues(QPainter& painter, const HeatMap& map, const ChartLayout& layout,
                     const Theme& theme)
{
    const Range range = rangeOf(map);
    painter.setFont(layout.font);
    for (int row = 0; row < std::ssize(map.rows); ++row) {
        for (int column = 0; column < std::ssize(map.rows[row]); ++column) {
            const double value = map.rows[row][column];
            const QRectF cell(layout.toPixel(column - 0.5, row - 0.5),
                              layout.toPixel(column + 0.5, row + 0.5));
            if (!layout.plot.contains(cell.center())) {
                continue;
            }
            const QColor ground =
                isDrawable(value) ? heatColour(value, map, range, theme) : theme.card;
            painter.setPen(qGray(ground.rgb()) > 140 ? Theme::light().text : QColor(Qt::white));
            painter.drawText(cell, Qt::AlignCenter | Qt::TextDontClip, cellText(value));
        }
    }
}

} // namespace

void paintChart(QPainter& painter, const QRect& area, const Chart& chart, const Theme& theme)
{
    paintChart(painter, layOut(chart, area, painter.font()), chart, theme);
}

void paintChart(QPainter& painter, const ChartLayout& layout, const Chart& chart,
                const Theme& theme)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (hasAnythingToDraw(chart)) {
        paintGrid(painter, chart, layout, theme);
        paintMarks(painter, chart, layout, theme);

        painter.save();
        painter.setClipRect(layout.canvas(), Qt::IntersectClip);
        for (const ChartSeries& series : chart.series) {
            paintWhiskersAndBounds(painter, chart, series, layout, theme);
        }
        if (chart.heatMap && valuesFit(*chart.heatMap, layout)) {
            paintCellValues(painter, *chart.heatMap, layout, theme);
        }
        painter.restore();
    }
    paintLabels(painter, chart, layout, theme);
    painter.restore();
}

} // namespace soundcheck
