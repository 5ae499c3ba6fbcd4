#include "views/charts/chart_scale.h"

#include "model/base/text.h"

#include <algorithm>

namespace soundcheck {
namespace {

constexpr double largestDrawable = 1e100;
constexpr double deepestZoom = 1e-4;

/// The least and greatest of some values. It is empty while low is above high.
struct Extent {
    double low = largestDrawable;
    double high = -largestDrawable;

    void add(double value)
    {
        if (isDrawable(value)) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
};

/// The least of 1, 2 or 5 times a power of ten that is no less than `step`.
double roundStep(double step)
{
    const double power = std::pow(10, std::floor(std::log10(step)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (multiple * power >= step * (1 - 1e-9)) {
            return multiple * power;
        }
    }
    return 10 * power;
}

Range numericRange(const Axis& axis, Extent extent)
{
    if (extent.low > extent.high) {
        extent = {0, 1};
    }
    // Values that come near zero read better from it, and a lone value needs something to stand on.
    const bool lone = extent.high - extent.low <= std::abs(extent.high) * 1e-9;
    if (lone || (extent.low > 0 && extent.low < extent.high / 2)) {
        extent.add(0);
    }
    Range range{axis.min.value_or(extent.low), axis.max.value_or(extent.high)};
    if (range.span() <= 0) {
        range.high = range.low + std::max(1.0, std::abs(range.low));
    }
    const double step = roundStep(range.span() / 10);
    return {axis.min ? range.low : std::floor(range.low / step + 1e-9) * step,
            axis.max ? range.high : std::ceil(range.high / step - 1e-9) * step};
}

Range axisRange(const Axis& axis, Extent extent)
{
    if (axis.categories.empty()) {
        return numericRange(axis, extent);
    }
    return {-0.5, static_cast<double>(axis.categories.size()) - 0.5};
}

QString numberLabel(double value, double step, const std::string& unit)
{
    const int decimals = static_cast<int>(std::ceil(-std::log10(step) - 1e-9));
    if (decimals > 6 || std::abs(value) >= 1e9) {
        return QString::number(value, 'g', 6);
    }
    const std::string number = decimals > 0 ? fixedNumber(value, decimals) : roundedNumber(value);
    return QString::fromStdString(unit == "%" ? number + unit : number);
}

std::vector<Tick> categoryTicks(const Axis& axis, Range range, int most)
{
    const int first = std::max(0, static_cast<int>(std::ceil(range.low)));
    const int end = std::min<int>(axis.categories.size(), std::floor(range.high) + 1);
    const int stride = std::max(1, (end - first + most - 1) / most);
    std::vector<Tick> ticks;
    for (int index = first; index < end; index += stride) {
        const QString name = QString::fromStdString(axis.categories[index]);
        ticks.push_back({static_cast<double>(index), name.simplified()});
    }
    return ticks;
}

/// At the multiples of a step.
std::vector<Tick> numberTicks(const Axis& axis, Range range, double step, int most)
{
    const double first = std::ceil(range.low / step - 1e-9);
    std::vector<Tick> ticks;
    for (int index = 0; index <= most + 2; ++index) {
        const double value = (first + index) * step;
        if (value <= range.high + step * 1e-9) {
            ticks.push_back({value, numberLabel(value, step, axis.unit)});
        }
    }
    return ticks;
}

/// Those in view, leaving out any that would crowd the one before.
std::vector<Tick> rungTicks(const Axis& axis, Range range, int most)
{
    std::vector<Tick> ticks;
    for (const double rung : axis.rungs) {
        if (range.contains(rung) &&
            (ticks.empty() || rung - ticks.back().value >= range.span() / most / 2)) {
            ticks.push_back({rung, QString::number(rung)});
        }
    }
    return ticks;
}

} // namespace

bool isDrawable(double value)
{
    return std::abs(value) < largestDrawable;
}

bool isDrawable(const ChartPoint& point)
{
    return isDrawable(point.x) && isDrawable(point.y);
}

bool hasInterval(const ChartPoint& point)
{
    return isDrawable(point) && isDrawable(point.low) && isDrawable(point.high);
}

bool hasAnythingToDraw(const Chart& chart)
{
    if (chart.heatMap) {
        return !chart.heatMap->rows.empty();
    }
    return std::ranges::any_of(chart.series, [](const ChartSeries& series) {
        return std::ranges::any_of(series.points, [](auto& point) { return isDrawable(point); });
    });
}

Viewport wholeView(const Chart& chart)
{
    Extent x;
    Extent y;
    Extent& value = chart.sideways() ? x : y;
    for (const ChartSeries& series : chart.series) {
        if (series.mark == Mark::Bars) {
            value.add(0);
        }
        for (const ChartPoint& point : series.points) {
            if (isDrawable(point)) {
                x.add(point.x);
                y.add(point.y);
                value.add(point.low);
                value.add(point.high);
            }
            if (series.mark == Mark::Bars && !chart.sideways()) {
                x.add(point.x - 0.5);
                x.add(point.x + 0.5);
            }
        }
    }
    return {axisRange(chart.x, x), axisRange(chart.y, y)};
}

Range rangeOf(const HeatMap& map)
{
    Extent extent;
    for (const auto& row : map.rows) {
        for (const double value : row) {
            extent.add(value);
        }
    }
    if (extent.low > extent.high) {
        extent = {0, 1};
    }
    if (map.centre) {
        const double reach = std::max(extent.high - *map.centre, *map.centre - extent.low);
        extent = {*map.centre - reach, *map.centre + reach};
    }
    return {map.value.min.value_or(extent.low), map.value.max.value_or(extent.high)};
}

std::vector<Tick> ticksFor(const Axis& axis, Range range, int most, bool whole)
{
    most = std::max(most, 1);
    if (!axis.categories.empty()) {
        return categoryTicks(axis, range, most);
    }
    if (std::vector<Tick> rungs = rungTicks(axis, range, most); rungs.size() > 1) {
        return rungs;
    }
    const auto ticksEvery = [&](double step) {
        return numberTicks(axis, range, std::max(roundStep(step), whole ? 1.0 : 0.0), most);
    };
    std::vector<Tick> ticks = ticksEvery(range.span() / std::max(most, 2));
    // One number alone gives no scale. Rounding stretches a step by under 2.5, so a fifth gives
    // two.
    return ticks.size() > 1 ? ticks : ticksEvery(range.span() / 5);
}

Range zoomed(Range range, double about, double factor, Range limits)
{
    const double span = std::max(range.span() * factor, limits.span() * deepestZoom);
    const double low = about - (about - range.low) / range.span() * span;
    return panned({low, low + span}, 0, limits);
}

Range panned(Range range, double by, Range limits)
{
    if (range.span() >= limits.span() * (1 - 1e-9)) {
        return limits;
    }
    const double low = std::clamp(range.low + by, limits.low, limits.high - range.span());
    return {low, low + range.span()};
}

} // namespace soundcheck
