#include "views/charts/chart_marks.h"

#include "model/report/waterfall.h"
#include "views/charts/chart_style.h"

#include <qcustomplot.h>

namespace soundcheck {
namespace {

// More dots than this on one small patch of pixels would cost time and hardly show.
constexpr int tallestPile = 2;
constexpr double pileWidth = 2;
/// The faint edge of a finer band is ragged anyway, and smoothing it is the slowest part of a
/// chart.
constexpr std::size_t mostPointsInSmoothBand = 100;

/// Adds one chart's series to a plot, which owns whatever is made here.
class NumericPlot {
public:
    NumericPlot(const Chart& chart, const ChartLayout& layout, const Theme& theme);

    void addBand(const ChartSeries& series);
    void addSeries(const ChartSeries& series);
    void addCells(const HeatMap& map);
    QPicture record(QSize size, Medium medium);

private:
    QCPGraph* addGraph(const ChartSeries& series, double ChartPoint::* value);
    void addSpots(const ChartSeries& series);
    void addBars(const ChartSeries& series);
    void addWaterfall(const ChartSeries& series);
    void addStacked(const ChartSeries& series);

    const Chart& m_chart;
    const ChartLayout& m_layout;
    const Theme& m_theme;
    QCustomPlot m_plot;
    // A line runs along the key axis, which is y where the categories are.
    QCPAxis* m_keyAxis;
    QCPAxis* m_valueAxis;
    double ChartPoint::* m_key;
    double ChartPoint::* m_value;
};

NumericPlot::NumericPlot(const Chart& chart, const ChartLayout& layout, const Theme& theme)
    : m_chart(chart),
      m_layout(layout),
      m_theme(theme),
      m_keyAxis(chart.sideways() ? m_plot.yAxis : m_plot.xAxis),
      m_valueAxis(chart.sideways() ? m_plot.xAxis : m_plot.yAxis),
      m_key(chart.sideways() ? &ChartPoint::y : &ChartPoint::x),
      m_value(chart.sideways() ? &ChartPoint::x : &ChartPoint::y)
{
    m_plot.setBackground(Qt::NoBrush);
    m_plot.setAutoAddPlottableToLegend(false);
    m_plot.axisRect()->setAutoMargins(QCP::msNone);
    m_plot.axisRect()->setMinimumMargins({});
    m_plot.axisRect()->setMargins({});
    m_plot.axisRect()->setMinimumSize(1, 1);
    const Viewport view = layout.canvasView();
    m_plot.xAxis->setRange(view.x.low, view.x.high);
    m_plot.yAxis->setRange(view.y.low, view.y.high);
    m_plot.yAxis->setRangeReversed(layout.yDownwards);
    for (QCPAxis* axis : m_plot.axisRect()->axes()) {
        axis->setVisible(false);
        axis->setTicks(false);
        axis->setTickLabels(false);
        axis->grid()->setVisible(false);
    }
}

QCPGraph* NumericPlot::addGraph(const ChartSeries& series, double ChartPoint::* value)
{
    QVector<QCPGraphData> data;
    data.reserve(static_cast<qsizetype>(series.points.size()));
    for (const ChartPoint& point : series.points) {
        const bool present = value == m_value ? isDrawable(point) : hasInterval(point);
        if (isDrawable(point.*m_key)) {
            data.append({point.*m_key, present ? point.*value : missing});
        }
    }
    // The library's own sort would shuffle the two ends of a vertical jump.
    if (!std::ranges::is_sorted(data, {}, &QCPGraphData::key)) {
        std::ranges::stable_sort(data, {}, &QCPGraphData::key);
    }
    QCPGraph* graph = m_plot.addGraph(m_keyAxis, m_valueAxis);
    graph->data()->set(data, true);
    graph->setLineStyle(series.mark == Mark::Steps ? QCPGraph::lsStepLeft : QCPGraph::lsLine);
    graph->setPen(Qt::NoPen);
    // Its thinning can swallow a gap.
    graph->setAdaptiveSampling(
        std::ranges::none_of(data, [](auto& point) { return std::isnan(point.value); }));
    return graph;
}

void NumericPlot::addBand(const ChartSeries& series)
{
    if (isLine(series) && std::ranges::any_of(series.points, hasInterval)) {
        QCPGraph* upper = addGraph(series, &ChartPoint::high);
        upper->setBrush(bandColour(series, m_theme));
        upper->setAntialiasedFill(series.points.size() <= mostPointsInSmoothBand);
        upper->setChannelFillGraph(addGraph(series, &ChartPoint::low));
    }
}

void NumericPlot::addSeries(const ChartSeries& series)
{
    if (isWaterfall(series)) {
        addWaterfall(series);
        return;
    }
    if (series.mark == Mark::Bars) {
        m_chart.stacked ? addStacked(series) : addBars(series);
        return;
    }
    if (isLine(series)) {
        addGraph(series, m_value)->setPen(linePen(series, m_theme));
    }
    addSpots(series);
}

void NumericPlot::addSpots(const ChartSeries& series)
{
    QVector<QCPGraphData> data;
    QHash<QPoint, int> piles;
    for (const QPointF& spot : spotsOf(series, m_chart)) {
        const QPointF pixel = m_layout.toPixel(spot.x(), spot.y());
        if (QRectF(m_layout.canvas()).contains(pixel) &&
            ++piles[(pixel / pileWidth).toPoint()] <= tallestPile) {
            data.append({spot.x(), spot.y()});
        }
    }
    if (data.isEmpty()) {
        return;
    }
    QCPGraph* graph = m_plot.addGraph();
    graph->data()->set(data);
    graph->setLineStyle(QCPGraph::lsNone);
    graph->setPen(Qt::NoPen); // A scatter style with no pen falls back on this one.
    graph->setAdaptiveSampling(false);
    if (series.mark == Mark::Markers) {
        graph->setScatterStyle(
            {QCPScatterStyle::ssCircle, markerPen(series, m_theme), Qt::NoBrush, markerSize});
    } else {
        graph->setScatterStyle({QCPScatterStyle::ssCircle, QPen(Qt::NoPen),
                                QBrush(fillColour(series, m_theme)),
                                isLine(series) ? jointSize : dotSize});
    }
}

void NumericPlot::addBars(const ChartSeries& series)
{
    const BarSlot slot = barSlot(m_chart, series);
    auto* bars = new QCPBars(m_keyAxis, m_valueAxis);
    bars->setPen(Qt::NoPen);
    bars->setBrush(fillColour(series, m_theme));
    bars->setWidth(slot.width * 0.92);
    for (const ChartPoint& point : series.points) {
        if (isDrawable(point)) {
            bars->addData(point.*m_key + slot.offset, point.*m_value);
        }
    }
}

void NumericPlot::addStacked(const ChartSeries& series)
{
    const double half = barSlot(m_chart, series).width / 2;
    for (const ChartPoint& point : series.points) {
        if (isDrawable(point) && point.x > point.start) {
            auto* bar = new QCPItemRect(&m_plot);
            bar->topLeft->setCoords(point.start, point.y - half);
            bar->bottomRight->setCoords(point.x, point.y + half);
            bar->setPen(QPen(m_theme.card, 1));
            bar->setBrush(fillColour(series, m_theme));
        }
    }
}

void NumericPlot::addWaterfall(const ChartSeries& series)
{
    const double half = barSlot(m_chart, series).width / 2;
    for (std::size_t index = 0; index < series.points.size(); ++index) {
        const ChartPoint& point = series.points[index];
        const double start = barStart(series, index);
        if (!isDrawable(point) || !isDrawable(start)) {
            continue;
        }
        const bool isSum = index + 1 == series.points.size();
        const int stepColour = point.x < start ? enemyColour : friendlyColour;
        auto* bar = new QCPItemRect(&m_plot);
        bar->topLeft->setCoords(start, point.y - half);
        bar->bottomRight->setCoords(point.x, point.y + half);
        bar->setPen(Qt::NoPen);
        bar->setBrush(m_theme.colour(isSum ? series.colour : stepColour));
        if (!isSum) {
            auto* link = new QCPItemLine(&m_plot);
            link->start->setCoords(point.x, point.y - half);
            link->end->setCoords(point.x, point.y + 1 + half);
            link->setPen(QPen(m_theme.mutedText, 1, Qt::DotLine));
        }
    }
}

// A rectangle for each cell, since QCPColorMap would put a bitmap into a PDF or an SVG.
void NumericPlot::addCells(const HeatMap& map)
{
    const Range range = rangeOf(map);
    for (int row = 0; row < std::ssize(map.rows); ++row) {
        for (int column = 0; column < std::ssize(map.rows[row]); ++column) {
            if (const double value = map.rows[row][column]; isDrawable(value)) {
                auto* cell = new QCPItemRect(&m_plot);
                cell->topLeft->setCoords(column - 0.5, row - 0.5);
                cell->bottomRight->setCoords(column + 0.5, row + 0.5);
                cell->setPen(QPen(m_theme.card, 1));
                cell->setBrush(heatColour(value, map, range, m_theme));
            }
        }
    }
}

QPicture NumericPlot::record(QSize size, Medium medium)
{
    QPicture picture;
    QCPPainter painter(&picture);
    painter.setMode(QCPPainter::pmVectorized, medium == Medium::Vectors);
    m_plot.setPlottingHint(QCP::phFastPolylines, medium == Medium::Pixels);
    m_plot.toPainter(&painter, size.width(), size.height());
    painter.end();
    return picture;
}

} // namespace

QPicture numericMarks(const Chart& chart, const ChartLayout& layout, const Theme& theme,
                      Medium medium)
{
    NumericPlot plot(chart, layout, theme);
    if (chart.heatMap) {
        plot.addCells(*chart.heatMap);
    }
    for (const ChartSeries& series : chart.series) {
        plot.addBand(series);
    }
    for (const ChartSeries& series : chart.series) {
        plot.addSeries(series);
    }
    return plot.record(layout.canvas().size(), medium);
}

} // namespace soundcheck
