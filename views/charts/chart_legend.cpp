#include "views/charts/chart_legend.h"

#include "model/base/text.h"
#include "views/charts/chart_style.h"

#include <QFontMetricsF>
#include <QPainter>

namespace soundcheck {
namespace {

constexpr double itemGap = 10;
constexpr double textGap = 4;
constexpr double heatStripWidth = 72;
constexpr int heatStripSteps = 12;

QString nameOf(const ChartSeries& series)
{
    return QString::fromStdString(series.name).simplified();
}

double swatchWidth(const ChartSeries& series)
{
    return isLine(series) ? 18 : 9;
}

/// What stands on the left and on the right of a heat map's colour strip.
std::pair<QString, QString> heatLabels(const HeatMap& map)
{
    const Range range = rangeOf(map);
    return {QString::fromStdString(map.value.title() + "   " + roundedNumber(range.low)),
            QString::fromStdString(roundedNumber(range.high))};
}

/// As many entries as fit, with names cut to `longest` pixels.
std::vector<ChartLegendItem> flow(const LegendEntries& entries, const QFontMetricsF& metrics,
                                  const QRectF& room, double longest)
{
    std::vector<ChartLegendItem> items;
    QPointF at = room.topLeft();
    for (const ChartSeries* series : entries) {
        const double fits = std::min(longest, room.width() - swatchWidth(*series) - textGap);
        const QString text = metrics.elidedText(nameOf(*series), Qt::ElideMiddle, fits);
        const double width = swatchWidth(*series) + textGap + metrics.horizontalAdvance(text);
        if (at.x() > room.left() && at.x() + width > room.right() + 1) {
            at = {room.left(), at.y() + legendRowHeight};
        }
        if (at.y() + legendRowHeight > room.bottom() + 1) {
            break;
        }
        items.push_back({series, text, QRectF(at, QSizeF(width, legendRowHeight))});
        at.rx() += width + itemGap;
    }
    return items;
}

/// Gives up the last entries to make room for a count of those that are not shown.
void countTheRest(std::vector<ChartLegendItem>& items, std::size_t total,
                  const QFontMetricsF& metrics, const QRectF& room)
{
    const double width = metrics.horizontalAdvance("+00 more");
    while (items.size() > 1 && items.back().box.left() + width > room.right()) {
        items.pop_back();
    }
    ChartLegendItem& last = items.back();
    last.series = nullptr;
    last.text = QString("+%1 more").arg(total - items.size() + 1);
    last.box.setWidth(width);
}

void paintSwatch(QPainter& painter, const ChartSeries& series, const QRectF& box, bool sideways,
                 const Theme& theme)
{
    const QPointF centre = box.center();
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.colour(series.colour));
    if (series.points.size() == 1 && series.points.front().atLeast && series.mark == Mark::Dots) {
        paintArrowhead(painter, centre, markerSize, sideways);
    } else if (isLine(series)) {
        painter.setPen(linePen(series, theme));
        painter.drawLine(QPointF(box.left(), centre.y()), QPointF(box.right(), centre.y()));
    } else if (series.mark == Mark::Markers) {
        painter.setPen(markerPen(series, theme));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(centre, 3.5, 3.5);
    } else if (series.mark == Mark::Bars) {
        painter.setBrush(fillColour(series, theme));
        painter.drawRect(QRectF(centre - QPointF(4, 4), QSizeF(8, 8)));
    } else {
        painter.drawEllipse(centre, 3.5, 3.5);
    }
}

void paintHeatKey(QPainter& painter, QRectF area, const HeatMap& map, const Theme& theme)
{
    const auto [left, right] = heatLabels(map);
    const QFontMetricsF metrics(painter.font());
    const double rest = heatStripWidth + 2 * textGap + metrics.horizontalAdvance(right);
    const QString name = metrics.elidedText(left, Qt::ElideMiddle, area.width() - rest + 1);
    painter.setPen(theme.mutedText);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextDontClip, name);

    const double start = area.left() + metrics.horizontalAdvance(name) + textGap;
    const double step = heatStripWidth / heatStripSteps;
    const Range range = rangeOf(map);
    for (int index = 0; index < heatStripSteps; ++index) {
        const QRectF patch(start + index * step, area.center().y() - 4, step + 0.5, 8);
        const double value = range.low + range.span() * index / (heatStripSteps - 1);
        painter.fillRect(patch, heatColour(value, map, range, theme));
    }
    area.setLeft(start + heatStripWidth + textGap);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextDontClip, right);
}

} // namespace

LegendEntries legendEntries(const Chart& chart)
{
    LegendEntries entries;
    for (const ChartSeries& series : chart.legend.empty() ? chart.series : chart.legend) {
        if (series.inLegend && !series.name.empty()) {
            entries.push_back(&series);
        }
    }
    return entries;
}

double legendWidth(const Chart& chart, const LegendEntries& entries, const QFont& font)
{
    const QFontMetricsF metrics(font);
    if (chart.heatMap) {
        const auto [left, right] = heatLabels(*chart.heatMap);
        return metrics.horizontalAdvance(left + right) + heatStripWidth + 2 * textGap;
    }
    double width = 0;
    for (const ChartSeries* series : entries) {
        width += swatchWidth(*series) + textGap + metrics.horizontalAdvance(nameOf(*series));
        width += itemGap;
    }
    return width;
}

ChartLegend layOutLegend(const Chart& chart, const LegendEntries& entries, const QFont& font,
                         const QRectF& room)
{
    ChartLegend legend{.area = QRectF(room.topLeft(), QSizeF(room.width(), 0))};
    if (chart.heatMap) {
        legend.area.setHeight(legendRowHeight);
        return legend;
    }
    const QFontMetricsF metrics(font);
    for (const double longest : {room.width(), 130.0, 90.0, 60.0}) {
        legend.items = flow(entries, metrics, room, longest);
        if (legend.items.size() == entries.size()) {
            break;
        }
    }
    if (legend.items.empty()) {
        return legend;
    }
    if (legend.items.size() < entries.size()) {
        countTheRest(legend.items, entries.size(), metrics, room);
    }
    legend.area.setBottom(legend.items.back().box.bottom());
    return legend;
}

void paintLegend(QPainter& painter, const ChartLegend& legend, const Chart& chart,
                 const Theme& theme)
{
    if (chart.heatMap) {
        paintHeatKey(painter, legend.area, *chart.heatMap, theme);
    }
    for (const ChartLegendItem& item : legend.items) {
        QRectF text = item.box;
        if (item.series) {
            const QRectF swatch(text.topLeft(), QSizeF(swatchWidth(*item.series), text.height()));
            paintSwatch(painter, *item.series, swatch, chart.sideways(), theme);
            text.setLeft(swatch.right() + textGap);
        }
        painter.setPen(theme.mutedText);
        painter.drawText(text, Qt::AlignVCenter | Qt::TextDontClip, item.text);
    }
}

void paintArrowhead(QPainter& painter, QPointF centre, double size, bool sideways)
{
    const QPointF along = sideways ? QPointF(size / 2, 0) : QPointF(0, -size / 2);
    const QPointF across(along.y(), along.x());
    painter.drawPolygon(
        QPolygonF{centre + along, centre - along + across, centre - along - across});
}

} // namespace soundcheck
