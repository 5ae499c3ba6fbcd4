#include "views/charts/chart_pick.h"

#include "model/base/text.h"
#include "model/lab/statistics.h"
#include "model/report/chart_events.h"
#include "model/report/chart_table.h"
#include "model/report/waterfall.h"
#include "views/charts/chart_style.h"

#include <QLineF>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr double reach = 9; ///< Pixels.

/// Keeps the pick with the least distance.
struct Nearest {
    double distance = std::numeric_limits<double>::infinity();
    std::optional<Pick> pick;

    void offer(double candidate, Pick place)
    {
        if (candidate < distance) {
            distance = candidate;
            pick = place;
        }
    }
};

std::optional<Pick> cellAt(const HeatMap& map, double row, double column)
{
    const Pick cell{qRound(row), qRound(column)};
    const bool inside = cell.series >= 0 && cell.series < std::ssize(map.rows) && cell.point >= 0 &&
                        cell.point < std::ssize(map.rows[cell.series]);
    return inside ? std::optional(cell) : std::nullopt;
}

bool barCovers(const Chart& chart, const ChartSeries& series, int index, QPointF at)
{
    const ChartPoint& point = series.points[index];
    const double start = barStart(series, index);
    const BarSlot slot = barSlot(chart, series);
    const bool sideways = chart.sideways();
    const double across = sideways ? at.y() - point.y : at.x() - point.x;
    const double along = sideways ? at.x() : at.y();
    const double value = sideways ? point.x : point.y;
    return std::abs(across - slot.offset) <= slot.width / 2 && along >= std::min(start, value) &&
           along <= std::max(start, value);
}

std::optional<Pick> markAt(const Chart& chart, const ChartLayout& layout, QPointF pixel)
{
    Nearest nearest{reach};
    const QPointF at = layout.toData(pixel);
    for (int s = 0; s < std::ssize(chart.series); ++s) {
        const ChartSeries& series = chart.series[s];
        for (int p = 0; series.mark != Mark::Steps && p < std::ssize(series.points); ++p) {
            const ChartPoint& point = series.points[p];
            if (isDrawable(point)) {
                const bool covers = series.mark == Mark::Bars && barCovers(chart, series, p, at);
                const QLineF gap(pixel, layout.placeOf(chart, series, point));
                nearest.offer(covers ? 0 : gap.length(), {s, p});
            }
        }
    }
    return nearest.pick;
}

/// The point that gives a line's value at x: the last one for steps, otherwise the nearest.
std::optional<int> readingAt(const ChartSeries& series, double x, double slack)
{
    const auto& points = series.points;
    if (points.empty() || x < points.front().x - slack || x > points.back().x + slack) {
        return std::nullopt;
    }
    const auto after = std::ranges::find_if(points, [x](auto& point) { return point.x > x; });
    auto chosen = after == points.begin() ? after : std::prev(after);
    if (series.mark != Mark::Steps && after != points.end() && after->x - x < x - chosen->x) {
        chosen = after;
    }
    return isDrawable(*chosen) ? std::optional<int>(chosen - points.begin()) : std::nullopt;
}

std::optional<Pick> lineAt(const Chart& chart, const ChartLayout& layout, QPointF pixel)
{
    const QPointF at = layout.toData(pixel);
    const double slack =
        chart.x.categories.empty() ? reach * layout.view.x.span() / layout.plot.width() : 0.5;
    Nearest nearest;
    for (int s = 0; s < std::ssize(chart.series); ++s) {
        const ChartSeries& series = chart.series[s];
        if (const auto point = isLine(series) ? readingAt(series, at.x(), slack) : std::nullopt) {
            nearest.offer(std::abs(series.points[*point].y - at.y()), {s, *point});
        }
    }
    return nearest.pick;
}

/// The drawable point of a series that is nearest to an x.
std::optional<Pick> nearestIn(const Chart& chart, int series, double x)
{
    Nearest nearest;
    const auto& points = chart.series[series].points;
    for (int p = 0; p < std::ssize(points); ++p) {
        if (isDrawable(points[p])) {
            nearest.offer(std::abs(points[p].x - x), {series, p});
        }
    }
    return nearest.pick;
}

QString reading(const Axis& axis, double value, const std::string& before = {},
                const std::string& after = {})
{
    std::string text = axis.name.empty() ? "" : axis.name + ": ";
    text += before + positionText(axis, value);
    if (!axis.unit.empty() && std::isfinite(value)) {
        text += (axis.unit == "%" ? "" : " ") + axis.unit;
    }
    return QString::fromStdString(text + after);
}

QStringList describeCell(const Chart& chart, int row, int column)
{
    const HeatMap& map = *chart.heatMap;
    QStringList lines{reading(map.value, map.rows[row][column]), reading(chart.x, column),
                      reading(chart.y, row)};
    if (row < std::ssize(map.notes) && column < std::ssize(map.notes[row])) {
        lines << QString::fromStdString(map.notes[row][column]).split('\n', Qt::SkipEmptyParts);
    }
    return lines;
}

} // namespace

std::optional<Pick> pickAt(const Chart& chart, const ChartLayout& layout, QPointF pixel)
{
    if (!QRectF(layout.canvas()).contains(pixel)) {
        return std::nullopt;
    }
    if (chart.heatMap) {
        const QPointF at = layout.toData(pixel);
        return cellAt(*chart.heatMap, at.y(), at.x());
    }
    const auto mark = markAt(chart, layout, pixel);
    return mark ? mark : lineAt(chart, layout, pixel);
}

std::optional<Pick> pickByTag(const Chart& chart, std::int64_t tag)
{
    for (int s = 0; tag >= 0 && s < std::ssize(chart.series); ++s) {
        const auto& points = chart.series[s].points;
        const auto found = std::ranges::find(points, tag, &ChartPoint::tag);
        if (found != points.end() && isDrawable(*found)) {
            return Pick{s, static_cast<int>(found - points.begin())};
        }
    }
    return std::nullopt;
}

std::optional<Pick> nextPoint(const Chart& chart, std::optional<Pick> from, int direction)
{
    if (!from) {
        return nextSeries(chart, from, 1);
    }
    if (chart.heatMap) {
        return cellAt(*chart.heatMap, from->series, from->point + direction).value_or(*from);
    }
    // A cloud's points are in no order, so they are ranked by x and then by index.
    const auto& points = chart.series[from->series].points;
    const auto rank = [&](int p) { return std::pair(points[p].x * direction, p * direction); };
    std::optional<int> next;
    for (int p = 0; p < std::ssize(points); ++p) {
        if (isDrawable(points[p]) && rank(p) > rank(from->point) &&
            (!next || rank(p) < rank(*next))) {
            next = p;
        }
    }
    return Pick{from->series, next.value_or(from->point)};
}

std::optional<Pick> nextSeries(const Chart& chart, std::optional<Pick> from, int direction)
{
    if (chart.heatMap) {
        return from ? cellAt(*chart.heatMap, from->series + direction, from->point).value_or(*from)
                    : cellAt(*chart.heatMap, 0, 0);
    }
    const double x =
        from ? chart.series[from->series].points[from->point].x : wholeView(chart).x.low;
    const int step = from ? direction : 1;
    for (int s = from ? from->series + step : 0; s >= 0 && s < std::ssize(chart.series);
         s += step) {
        if (const auto pick = nearestIn(chart, s, x)) {
            return pick;
        }
    }
    return from;
}

QPointF pixelOf(const Chart& chart, const ChartLayout& layout, Pick pick)
{
    if (chart.heatMap) {
        return layout.toPixel(pick.point, pick.series);
    }
    const ChartSeries& series = chart.series[pick.series];
    return layout.placeOf(chart, series, series.points[pick.point]);
}

QStringList describe(const Chart& chart, Pick pick)
{
    if (chart.heatMap) {
        return describeCell(chart, pick.series, pick.point);
    }
    const ChartSeries& series = chart.series[pick.series];
    const ChartPoint point = ownPart(series, pick.point);
    const std::string bound = point.atLeast ? "at least " : "";
    const std::string interval =
        hasInterval(point) ? " (" + intervalText(point.low, point.high) + ")" : "";

    QStringList lines{QString::fromStdString(series.name)};
    if (point.tag == eventTag) {
        lines << reading(chart.x, point.x);
    } else if (chart.sideways()) {
        lines << reading(chart.y, point.y) << reading(chart.x, point.x, bound, interval);
    } else {
        lines << reading(chart.x, point.x) << reading(chart.y, point.y, bound, interval);
    }
    lines << QString::fromStdString(point.note).split('\n');
    lines.removeAll(QString());
    return lines;
}

} // namespace soundcheck
