#include "views/charts/chart_style.h"

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::size_t mostJoints = 16;

QColor withAlpha(QColor colour, float alpha)
{
    colour.setAlphaF(alpha);
    return colour;
}

QColor blend(const QColor& from, const QColor& to, double share)
{
    const auto mix = [part = std::clamp(share, 0.0, 1.0)](int low, int high) {
        return qRound(low + (high - low) * part);
    };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

/// In widths of the pen.
QList<qreal> dashPattern(Dash dash)
{
    switch (dash) {
    case Dash::Dashed:
        return {3.5, 2};
    case Dash::Dotted:
        return {1, 1.6};
    case Dash::DashDot:
        return {5, 1.6, 1, 1.6};
    case Dash::Solid:
        break;
    }
    return {};
}

} // namespace

QPen linePen(const ChartSeries& series, const Theme& theme)
{
    QPen pen(withAlpha(theme.colour(series.colour), series.faint ? 0.55F : 1.0F),
             series.faint ? 1.0 : 1.7, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
    if (series.dash != Dash::Solid) {
        // A fine staircase is longer than it looks, and its corners would close the gaps.
        QList<qreal> pattern = dashPattern(series.dash);
        for (qsizetype gap = 1; series.mark == Mark::Steps && gap < pattern.size(); gap += 2) {
            pattern[gap] *= 1.6;
        }
        pen.setDashPattern(pattern);
    }
    return pen;
}

QPen markerPen(const ChartSeries& series, const Theme& theme)
{
    // A neutral ring has to stand out from the cloud that it sums up.
    const QColor colour = series.colour == neutralColour ? theme.text : theme.colour(series.colour);
    return {withAlpha(colour, series.faint ? 0.55F : 1.0F), 1.7};
}

QColor fillColour(const ChartSeries& series, const Theme& theme)
{
    const float alpha = series.mark == Mark::Dots ? 0.6F : 1.0F;
    return withAlpha(theme.colour(series.colour), series.faint ? alpha / 2 : alpha);
}

QColor bandColour(const ChartSeries& series, const Theme& theme)
{
    return withAlpha(theme.colour(series.colour), series.faint ? 0.08F : 0.18F);
}

QColor heatColour(double share, const Theme& theme)
{
    // One hue that grows steadily further from the background, so it survives grey print.
    const QColor from = theme.dark ? QColor(0x232a3d) : QColor(0xeef4fb);
    const QColor to = theme.dark ? QColor(0x7cc8f5) : QColor(0x0a4f86);
    return blend(from, to, share);
}

QColor heatColour(double value, const HeatMap& map, Range range, const Theme& theme)
{
    if (!map.centre) {
        return heatColour(range.span() > 0 ? (value - range.low) / range.span() : 0.5, theme);
    }
    // Orange and blue stay apart under every common kind of colour blindness.
    const QColor middle = theme.dark ? QColor(0x2c2f3a) : QColor(0xf2f2f0);
    const QColor below = theme.dark ? QColor(0xf5a742) : QColor(0xb35806);
    const QColor above = theme.dark ? QColor(0x7cc8f5) : QColor(0x1a62a0);
    const double reach = std::max(range.high - *map.centre, *map.centre - range.low);
    const double offset = value - *map.centre;
    return blend(middle, offset < 0 ? below : above, reach > 0 ? std::abs(offset) / reach : 0);
}

bool isLine(const ChartSeries& series)
{
    return series.mark == Mark::Line || series.mark == Mark::Steps;
}

bool isAlone(const ChartSeries& series, std::size_t index)
{
    const auto& points = series.points;
    return (index == 0 || !isDrawable(points[index - 1])) &&
           (index + 1 == points.size() || !isDrawable(points[index + 1]));
}

QList<QPointF> spotsOf(const ChartSeries& series, const Chart& chart)
{
    const bool few = series.points.size() > 2 && series.points.size() <= mostJoints;
    const bool measured = few || !chart.x.categories.empty() || !chart.x.rungs.empty();
    const bool jointed = series.mark == Mark::Line && !series.faint && measured;
    QList<QPointF> spots;
    for (std::size_t index = 0; index < series.points.size(); ++index) {
        const ChartPoint& point = series.points[index];
        const bool wanted = !isLine(series) || jointed || isAlone(series, index);
        if (wanted && isDrawable(point) && !point.atLeast) {
            spots.append({point.x, point.y});
        }
    }
    return spots;
}

BarSlot barSlot(const Chart& chart, const ChartSeries& series)
{
    if (series.mark != Mark::Bars) {
        return {};
    }
    if (chart.stacked) {
        return {0, barGroupWidth};
    }
    int place = 0;
    int count = 0;
    for (const ChartSeries& other : chart.series) {
        if (&other == &series) {
            place = count;
        }
        count += other.mark == Mark::Bars ? 1 : 0;
    }
    const double width = barGroupWidth / count;
    return {(place + 0.5) * width - barGroupWidth / 2, width};
}

} // namespace soundcheck
