#include "views/charts/chart_layout.h"

#include "views/charts/chart_style.h"

#include <QFontMetricsF>
#include <QtMath>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr double titleHeight = 20;
constexpr int rim = 5;
constexpr double rightMargin = 14;
constexpr double narrowestWrappedLabel = 40;
constexpr double narrowestSlantedLabel = 24;
constexpr double narrowestSteepLabel = 17;
constexpr double tightestRow = labelHeight - 2;

double widestLabel(const std::vector<Tick>& ticks, const QFontMetricsF& metrics)
{
    double widest = 0;
    for (const Tick& tick : ticks) {
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    }
    return widest;
}

void shorten(std::vector<Tick>& ticks, const QFontMetricsF& metrics, double width)
{
    for (Tick& tick : ticks) {
        tick.label = metrics.elidedText(tick.label, Qt::ElideMiddle, width);
    }
}

/// Broken at the last space or hyphen that fits, and shortened if that is not enough.
QString onTwoLines(const QString& label, const QFontMetricsF& metrics, double width)
{
    if (metrics.horizontalAdvance(label) <= width) {
        return label;
    }
    qsizetype cut = 0;
    for (qsizetype index = 1; index < label.size(); ++index) {
        if (label[index - 1] != ' ' && label[index - 1] != '-') {
            continue;
        }
        if (cut > 0 && metrics.horizontalAdvance(label.left(index).trimmed()) > width) {
            break;
        }
        cut = index;
    }
    const auto line = [&](const QString& text) {
        return metrics.elidedText(text.trimmed(), Qt::ElideRight, width);
    };
    return cut == 0 ? line(label) : line(label.left(cut)) + '\n' + line(label.mid(cut));
}

/// Where there is no room the name gives way, and the unit stays.
QString axisTitle(const Axis& axis, const QFontMetricsF& metrics, double room, bool mayWrap)
{
    const QString unit = QString::fromStdString(axis.title().substr(axis.name.size()));
    const QString name = QString::fromStdString(axis.name).simplified();
    const double width = room - metrics.horizontalAdvance(unit);
    return (mayWrap ? onTwoLines(name, metrics, width)
                    : metrics.elidedText(name, Qt::ElideRight, width)) +
           unit;
}

bool allWhole(const Chart& chart, double ChartPoint::* coordinate)
{
    return std::ranges::all_of(chart.series, [&](const ChartSeries& series) {
        return std::ranges::all_of(series.points, [&](const ChartPoint& point) {
            return !isDrawable(point) || point.*coordinate == std::round(point.*coordinate);
        });
    });
}

/// A remark in brackets gives way before any word of the title is cut.
QString titleWithin(QString title, const QFontMetricsF& metrics, double width)
{
    const qsizetype remark = title.lastIndexOf(" (");
    if (metrics.horizontalAdvance(title) > width && title.endsWith(')') && remark > 0) {
        title.truncate(remark);
    }
    return metrics.elidedText(title, Qt::ElideRight, width);
}

/// The legend shares the title's row if it can, and otherwise takes up to a fifth of the height.
void placeHeader(ChartLayout& layout, const Chart& chart, const LayoutOptions& options)
{
    const QRectF& area = layout.area;
    layout.title = QRectF(area.topLeft(), QSizeF(area.width() - options.cornerWidth, titleHeight));
    const QFontMetricsF metrics(layout.titleFont);
    layout.titleText =
        titleWithin(QString::fromStdString(chart.title).simplified(), metrics,
                    layout.title.width() - metrics.horizontalAdvance(options.afterTitle)) +
        options.afterTitle;
    const double titleWidth = metrics.horizontalAdvance(layout.titleText);
    LegendEntries entries = legendEntries(chart);
    if (!options.namesPresets) {
        std::erase_if(entries, [](const ChartSeries* entry) { return entry->colour >= 0; });
    }
    const double keyWidth = legendWidth(chart, entries, layout.font);

    QRectF room(area.left(), layout.title.bottom(), area.width(),
                std::max(legendRowHeight, area.height() / 5));
    if (titleWidth + keyWidth + 20 <= layout.title.width()) {
        room = {layout.title.right() - keyWidth, area.top() + 2, keyWidth, legendRowHeight};
    }
    layout.legend = layOutLegend(chart, entries, layout.font, room);
    layout.plot.setTop(std::round(std::max(layout.title.bottom(), layout.legend.area.bottom())) +
                       8);
}

void placeYLabels(ChartLayout& layout, const Chart& chart)
{
    const QFontMetricsF metrics(layout.font);
    const double spacing = chart.y.categories.empty() ? 22 : tightestRow;
    const int most = static_cast<int>(layout.plot.height() / spacing);
    layout.yTicks =
        ticksFor(chart.y, layout.view.y, chart.y.categories.empty() ? std::min(most, 7) : most,
                 allWhole(chart, &ChartPoint::y));
    shorten(layout.yTicks, metrics, layout.area.width() * 0.35);
    // A long name may run on down beside the x axis' labels.
    layout.yTitle = axisTitle(chart.y, metrics, layout.area.bottom() - layout.plot.top(), true);
    const bool cramped = layout.yTitle != QString::fromStdString(chart.y.title());
    if (cramped && !chart.y.unit.empty() && chart.title.starts_with(chart.y.name)) {
        // The chart's title has just given the name.
        layout.yTitle = QString::fromStdString(chart.y.unit);
    }
    const double name = layout.yTitle.isEmpty() ? 0 : metrics.size(0, layout.yTitle).height() + 4;
    const double labels = widestLabel(layout.yTicks, metrics);
    layout.plot.setLeft(std::ceil(layout.area.left() + name + labels + labelGap));
}

/// Returns the height that the labels need.
double placeXLabels(ChartLayout& layout, const Chart& chart)
{
    const QFontMetricsF metrics(layout.font);
    const double width = layout.plot.width();
    // A long name may run on under the y axis' labels.
    const double besideYTitle =
        layout.yTitle.isEmpty() ? 0 : metrics.size(0, layout.yTitle).height();
    layout.xTitle = axisTitle(chart.x, metrics, layout.area.width() - besideYTitle, false);
    if (chart.x.categories.empty()) {
        const int most = std::min(static_cast<int>(width / 48), 12);
        layout.xTicks = ticksFor(chart.x, layout.view.x, most, allWhole(chart, &ChartPoint::x));
        return labelHeight;
    }
    layout.xUpright = chart.heatMap && width / layout.view.x.span() < narrowestSlantedLabel;
    if (layout.xUpright) {
        layout.xTicks =
            ticksFor(chart.x, layout.view.x, static_cast<int>(width / tightestRow), true);
        shorten(layout.xTicks, metrics, layout.area.height() * 0.2);
        return widestLabel(layout.xTicks, metrics) + 2;
    }
    // A steeper slant is better than leaving every other name out.
    const double each = width / layout.view.x.span();
    const bool isSteep = each < narrowestSlantedLabel && each >= narrowestSteepLabel;
    const double narrowest = isSteep ? narrowestSteepLabel : narrowestSlantedLabel;
    layout.xTicks = ticksFor(chart.x, layout.view.x, static_cast<int>(width / narrowest), true);
    const double slot = width / std::max<double>(1, layout.xTicks.size()) - 4;
    const double widest = widestLabel(layout.xTicks, metrics);
    if (widest > slot && slot < narrowestWrappedLabel) {
        layout.xSlant = isSteep ? 45 : 30;
        const double sine = std::sin(qDegreesToRadians(layout.xSlant));
        const double reach = (layout.plot.left() - layout.area.left() + slot / 2) * 1.1;
        const double longest =
            std::min(layout.area.height() * (isSteep ? 0.27 : 0.2) / sine, reach + 30);
        shorten(layout.xTicks, metrics, longest);
        return std::min(widest, longest) * sine + labelHeight;
    }
    bool wrapped = false;
    for (Tick& tick : layout.xTicks) {
        tick.label = onTwoLines(tick.label, metrics, slot);
        wrapped = wrapped || tick.label.contains('\n');
    }
    return wrapped ? 2 * labelHeight : labelHeight;
}

/// Every strip of one width has its plot in the same place, so that a stack lines up.
void placeStrip(ChartLayout& layout, const Chart& chart, const LayoutOptions& options)
{
    constexpr double widestTitle = 118;
    constexpr double tickRoom = 48;
    constexpr double cornerRoom = 28;
    constexpr double gap = 5;
    const QRectF& area = layout.area;
    const double titleWidth = std::min(widestTitle, area.width() / 4);
    layout.plot =
        area.adjusted(titleWidth + tickRoom, gap + (chart.strip->isTop ? stripHeaderHeight : 0),
                      -cornerRoom, -gap - (chart.strip->isBottom ? stripAxisHeight : 0));
    layout.plot.setSize(layout.plot.size().expandedTo({1, 1}));
    layout.title = {area.left(), layout.plot.top() - gap, titleWidth,
                    layout.plot.height() + 2 * gap};
    layout.titleFont.setPixelSize(11);
    const QFontMetricsF metrics(layout.titleFont);
    const std::string title = Axis{chart.title, chart.y.unit == "%" ? "" : chart.y.unit}.title();
    layout.titleText = onTwoLines(QString::fromStdString(title).simplified(), metrics,
                                  titleWidth - metrics.horizontalAdvance(options.afterTitle)) +
                       options.afterTitle;

    constexpr double tickSpacing = 20;
    layout.yTicks = ticksFor(chart.y, layout.view.y, 3, allWhole(chart, &ChartPoint::y));
    if (layout.yTicks.size() > 2 &&
        layout.plot.height() < tickSpacing * static_cast<double>(layout.yTicks.size() - 1)) {
        layout.yTicks = {layout.yTicks.front(), layout.yTicks.back()};
    }
    // Two labels in so low a strip would run into those of its neighbours.
    if (layout.yTicks.size() > 1 && layout.plot.height() < 1.5 * tickSpacing) {
        layout.yTicks = {layout.yTicks.back()};
    }
    shorten(layout.yTicks, QFontMetricsF(layout.font), tickRoom);
    if (chart.strip->isBottom) {
        layout.xTicks = ticksFor(chart.x, layout.view.x, static_cast<int>(layout.plot.width() / 30),
                                 allWhole(chart, &ChartPoint::x));
        layout.xTitle = QString::fromStdString(chart.x.title());
    }
    if (chart.strip->isTop) {
        LegendEntries entries = legendEntries(chart);
        std::erase_if(entries, [&](const ChartSeries* entry) {
            return !options.namesPresets && entry->colour >= 0;
        });
        const double width = std::min(legendWidth(chart, entries, layout.font), area.width());
        layout.legend = layOutLegend(chart, entries, layout.font,
                                     {area.left(), area.top(), width, legendRowHeight});
    }
}

} // namespace

QPointF ChartLayout::toPixel(double x, double y) const
{
    const double across = (x - view.x.low) / view.x.span();
    const double up = (y - view.y.low) / view.y.span();
    return {plot.left() + across * plot.width(),
            plot.top() + (yDownwards ? up : 1 - up) * plot.height()};
}

QPointF ChartLayout::toData(QPointF pixel) const
{
    const double across = (pixel.x() - plot.left()) / plot.width();
    const double down = (pixel.y() - plot.top()) / plot.height();
    return {view.x.low + across * view.x.span(),
            view.y.low + (yDownwards ? down : 1 - down) * view.y.span()};
}

QPointF ChartLayout::placeOf(const Chart& chart, const ChartSeries& series,
                             const ChartPoint& point) const
{
    const double offset = barSlot(chart, series).offset;
    return chart.sideways() ? toPixel(point.x, point.y + offset)
                            : toPixel(point.x + offset, point.y);
}

QRect ChartLayout::canvas() const
{
    return plot.toRect().adjusted(-rim, -rim, rim, rim);
}

Viewport ChartLayout::canvasView() const
{
    const double x = rim * view.x.span() / plot.width();
    const double y = rim * view.y.span() / plot.height();
    return {{view.x.low - x, view.x.high + x}, {view.y.low - y, view.y.high + y}};
}

ChartLayout layOut(const Chart& chart, const QRect& area, const QFont& font,
                   const LayoutOptions& options)
{
    ChartLayout layout{.font = font, .titleFont = font, .area = area, .plot = area};
    layout.font.setPixelSize(11);
    layout.font.setWeight(QFont::Normal);
    layout.titleFont.setPixelSize(12);
    layout.titleFont.setWeight(QFont::DemiBold);
    layout.view = options.zoom ? *options.zoom : wholeView(chart);
    layout.yDownwards = !chart.y.categories.empty();

    if (chart.strip) {
        placeStrip(layout, chart, options);
        return layout;
    }
    placeHeader(layout, chart, options);
    layout.plot.setRight(layout.area.right() - rightMargin);
    // Each axis' labels take room from the other, so y is placed on a guess and then for good.
    const double floor =
        layout.area.bottom() - labelGap - (chart.x.title().empty() ? 0 : labelHeight);
    layout.plot.setBottom(floor - labelHeight);
    placeYLabels(layout, chart);
    const double labels = placeXLabels(layout, chart);
    if (labels > labelHeight) {
        layout.plot.setBottom(std::floor(floor - labels));
        placeYLabels(layout, chart);
    }
    if (!hasAnythingToDraw(chart)) {
        layout.xTicks.clear();
        layout.yTicks.clear();
    }
    layout.plot.setSize(layout.plot.size().expandedTo({1, 1}));
    return layout;
}

} // namespace soundcheck
