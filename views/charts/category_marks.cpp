#include "views/charts/chart_marks.h"

#include "views/charts/chart_style.h"

#include <QAreaSeries>
#include <QBarSeries>
#include <QBarSet>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>
#include <QScatterSeries>
#include <QValueAxis>

namespace soundcheck {
namespace {

using Stretch = QList<QPointF>;

/// The unbroken stretches of a line. Qt Charts would join it across a gap, and it has no steps.
std::vector<Stretch> stretchesOf(const ChartSeries& series, double ChartPoint::* value)
{
    std::vector<Stretch> stretches(1);
    for (const ChartPoint& point : series.points) {
        Stretch& stretch = stretches.back();
        if (!(value == &ChartPoint::y ? isDrawable(point) : hasInterval(point))) {
            stretches.emplace_back();
            continue;
        }
        if (series.mark == Mark::Steps && !stretch.isEmpty()) {
            stretch.append({point.x, stretch.last().y()});
        }
        stretch.append({point.x, point.*value});
    }
    std::erase_if(stretches, [](const Stretch& stretch) { return stretch.size() < 2; });
    return stretches;
}

/// Adds one chart's series to a scene, which owns whatever is made here.
class CategoryPlot {
public:
    CategoryPlot(const Chart& chart, const ChartLayout& layout, const Theme& theme);

    void addBars();
    void addBand(const ChartSeries& series);
    void addLine(const ChartSeries& series);
    void addSpots(const ChartSeries& series);
    QPicture record();

private:
    void add(QAbstractSeries* series);

    const Chart& m_chart;
    const Theme& m_theme;
    Viewport m_view;
    QRectF m_area;
    QGraphicsScene m_scene;
    QChart* m_plot = new QChart;
    QValueAxis* m_x = new QValueAxis;
    QValueAxis* m_y = new QValueAxis;
};

CategoryPlot::CategoryPlot(const Chart& chart, const ChartLayout& layout, const Theme& theme)
    : m_chart(chart),
      m_theme(theme),
      m_view(layout.canvasView()),
      m_area(QPointF(), layout.canvas().size())
{
    m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    m_scene.addItem(m_plot);
    m_plot->setBackgroundVisible(false);
    m_plot->legend()->hide();
    m_x->setVisible(false);
    m_y->setVisible(false);
    m_y->setReverse(layout.yDownwards);
    m_plot->addAxis(m_x, Qt::AlignBottom);
    m_plot->addAxis(m_y, Qt::AlignLeft);
}

void CategoryPlot::add(QAbstractSeries* series)
{
    m_plot->addSeries(series);
    series->attachAxis(m_x);
    series->attachAxis(m_y);
}

void CategoryPlot::addBars()
{
    auto bars = std::make_unique<QBarSeries>();
    for (const ChartSeries& series : m_chart.series) {
        if (series.mark != Mark::Bars) {
            continue;
        }
        QList<qreal> heights(static_cast<qsizetype>(m_chart.x.categories.size()), 0);
        for (const ChartPoint& point : series.points) {
            if (isDrawable(point) && point.x >= 0 && point.x <= heights.size() - 1.0) {
                heights[qRound(point.x)] = point.y;
            }
        }
        auto* set = new QBarSet({});
        set->append(heights);
        set->setPen(Qt::NoPen);
        set->setBrush(fillColour(series, m_theme));
        bars->append(set);
    }
    if (bars->count() > 0) {
        bars->setBarWidth(barGroupWidth);
        add(bars.release());
    }
}

void CategoryPlot::addBand(const ChartSeries& series)
{
    const auto lows = stretchesOf(series, &ChartPoint::low);
    const auto highs = stretchesOf(series, &ChartPoint::high);
    for (std::size_t index = 0; index < lows.size(); ++index) {
        auto* band = new QAreaSeries;
        const auto edge = [band](const Stretch& stretch) {
            auto* line = new QLineSeries(band);
            line->replace(stretch);
            return line;
        };
        band->setUpperSeries(edge(highs[index]));
        band->setLowerSeries(edge(lows[index]));
        band->setPen(Qt::NoPen);
        band->setBrush(bandColour(series, m_theme));
        add(band);
    }
}

void CategoryPlot::addLine(const ChartSeries& series)
{
    for (const Stretch& stretch : stretchesOf(series, &ChartPoint::y)) {
        auto* line = new QLineSeries;
        line->replace(stretch);
        line->setPen(linePen(series, m_theme));
        add(line);
    }
}

void CategoryPlot::addSpots(const ChartSeries& series)
{
    const QList<QPointF> points = spotsOf(series, m_chart);
    if (points.isEmpty()) {
        return;
    }
    const bool ring = series.mark == Mark::Markers;
    auto* spots = new QScatterSeries;
    spots->replace(points);
    spots->setMarkerSize(ring ? markerSize : isLine(series) ? jointSize : dotSize);
    spots->setPen(ring ? markerPen(series, m_theme) : QPen(Qt::NoPen));
    spots->setBrush(ring ? QColor(Qt::transparent) : fillColour(series, m_theme));
    add(spots);
}

QPicture CategoryPlot::record()
{
    m_x->setRange(m_view.x.low, m_view.x.high);
    m_y->setRange(m_view.y.low, m_view.y.high);
    m_plot->setGeometry(m_area);
    m_plot->setPlotArea(m_area);
    m_plot->layout()->activate();

    QPicture picture;
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    m_scene.render(&painter, m_area, m_area);
    painter.end();
    return picture;
}

} // namespace

QPicture categoryMarks(const Chart& chart, const ChartLayout& layout, const Theme& theme)
{
    CategoryPlot plot(chart, layout, theme);
    plot.addBars();
    for (const ChartSeries& series : chart.series) {
        if (isLine(series)) {
            plot.addBand(series);
            plot.addLine(series);
        }
    }
    for (const ChartSeries& series : chart.series) {
        if (series.mark != Mark::Bars) {
            plot.addSpots(series);
        }
    }
    return plot.record();
}

} // namespace soundcheck
