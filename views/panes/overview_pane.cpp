#include "views/panes/overview_pane.h"

#include "model/base/text.h"
#include "model/lab/statistics.h"
#include "model/report/questions/selection_report.h"
#include "views/charts/chart_view.h"
#include "views/measures/metric_menu.h"
#include "views/parts/small_parts.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <fmt/format.h>

namespace soundcheck {
namespace {

bool isByMinute(const Chart& chart)
{
    return chart.x.unit == "minutes";
}

} // namespace

OverviewPane::OverviewPane(QWidget* parent)
    : Pane("The charts appear when the first runs are done.", parent),
      m_spread(new ChartView),
      m_series(new ChartView),
      m_seeds(new ChartView),
      m_filterNote(plainLabel({}, nullptr)),
      m_grid(new QGridLayout)
{
    setObjectName("overviewPane");
    m_spread->setObjectName("spreadChart");
    m_series->setObjectName("seriesChart");
    m_seeds->setObjectName("seedChart");
    m_filterNote->setObjectName("filterNote");
    m_filterNote->setFont(smallFont());
    setTone(m_filterNote, "warning");
    m_filterNote->hide();

    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    column->addWidget(m_filterNote);
    column->addLayout(m_grid, 1);
    QHBoxLayout* whole = makeRow();
    whole->addLayout(column);
    m_grid->setSpacing(whole->spacing());
    for (ChartView* chart : {m_spread, m_series, m_seeds}) {
        chart->leavePresetsOutOfLegend();
    }
    arrange(false);

    offerChoices();
    m_seeds->setDragging(ChartView::Dragging::Brushes);
    connect(m_seeds, &ChartView::brushed, this,
            [this](double from, double to) { brush(metricFor(m_seedMetric), from, to); });
    connect(m_spread, &ChartView::brushed, this,
            [this](double from, double to) { brush(metricFor(m_spreadMetric), from, to); });
    connect(m_seeds, &ChartView::pointClicked, this, [this](int, qint64 tag) {
        if (tag >= 0) {
            const RunPlace place = placeOf(tag);
            emit runClicked(place.player, place.preset, place.run);
        }
    });
    for (ChartView* chart : {m_spread, m_series}) {
        connect(chart, &ChartView::xClicked, this, [this, chart](double minutes) {
            if (isByMinute(chart->chart())) {
                emit timeClicked(minutes * 60);
            }
        });
    }
}

void OverviewPane::resizeEvent(QResizeEvent* /*event*/)
{
    // In one row, each chart would be taller than it is wide.
    if (const bool isTall = height() * 3 > width() * 5 / 4;
        isTall != (m_grid->itemAtPosition(1, 0) != nullptr)) {
        arrange(isTall);
    }
}

void OverviewPane::arrange(bool inTwoRows)
{
    for (ChartView* chart : {m_spread, m_series, m_seeds}) {
        m_grid->removeWidget(chart);
    }
    m_grid->addWidget(m_spread, 0, 0);
    m_grid->addWidget(m_series, 0, 1);
    m_grid->addWidget(m_seeds, inTwoRows ? 1 : 0, inTwoRows ? 0 : 2, 1, inTwoRows ? 2 : 1);
}

void OverviewPane::offerChoices()
{
    const auto metricsFor = [this](std::string& chosen, void (OverviewPane::*show)()) {
        return [this, &chosen, show](QMenu* menu) {
            const auto choose = [this, &chosen, show](const std::string& id) {
                chosen = id;
                (this->*show)();
            };
            addChoice(menu, "The verdict's measure", chosen.empty(), [choose] { choose(""); });
            menu->addSeparator();
            addMetricChoices(menu, m_comparison->model.metrics, chosen, choose);
        };
    };
    m_spread->offerChoices(tr("Choose the metric whose spread is shown"),
                           metricsFor(m_spreadMetric, &OverviewPane::showSpread));
    m_seeds->offerChoices(tr("Choose the metric of the seeds"),
                          metricsFor(m_seedMetric, &OverviewPane::showSeeds));
    m_series->offerChoices(tr("Choose the series"), [this](QMenu* menu) {
        const ModelDescription& model = m_comparison->model;
        for (const SeriesInfo& series : model.series) {
            const bool isChosen =
                &series == &model.series[model.findSeries(m_seriesId).value_or(0)];
            addChoice(menu, series.label + (series.axis == SeriesAxis::Wave ? ", by wave" : ""),
                      isChosen, [this, id = series.id] {
                          m_seriesId = id;
                          showSeries();
                      });
        }
    });
}

int OverviewPane::metricFor(const std::string& id) const
{
    return m_comparison->model.findMetric(id).value_or(m_comparison->headline);
}

const Comparison& OverviewPane::described() const
{
    return m_selection ? m_selection->part : *m_comparison;
}

void OverviewPane::brush(int metric, double from, double to)
{
    const MetricInfo& info = m_comparison->model.metrics[metric];
    const Outcome& first = m_comparison->outcomes.front().front();
    const double scale =
        first.summaries[metric].toPercent > 0 ? first.summaries[metric].toPercent : 1;
    const double width = (to - from) / scale;
    std::string name = metricInFormula(info.id);
    if (info.kind == MetricKind::Category && !first.shares.at(metric).empty()) {
        name = fmt::format("({} == \"{}\")", name, first.shares.at(metric).front().value);
    }
    // No finer than the hand can mean.
    const int decimals =
        std::clamp(1 - static_cast<int>(std::floor(std::log10(width + 1e-9))), 0, 9);
    emit filterBrushed(fmt::format("{0} >= {1:.{3}f} and {0} <= {2:.{3}f}", name, from / scale,
                                   to / scale, decimals));
}

void OverviewPane::setComparison(ComparisonPtr comparison,
                                 std::shared_ptr<const Selection> selection)
{
    setHasResult(comparison != nullptr);
    if (comparison == m_comparison && selection == m_selection) {
        return;
    }
    m_comparison = std::move(comparison);
    m_selection = std::move(selection);
    m_filterNote->setVisible(m_selection != nullptr);
    if (m_selection) {
        m_filterNote->setText(
            QString::fromStdString(m_selection->sentence() + ". " + std::string(whyNoVerdict)));
    }
    if (m_comparison) {
        showSpread();
        showSeries();
        showSeeds();
    }
}

void OverviewPane::showSpread()
{
    const int metric = metricFor(m_spreadMetric);
    const MetricKind kind = m_comparison->model.metrics[metric].kind;
    Chart chart = spreadChart(described(), metric);
    const bool isAlongX = kind != MetricKind::Rate && kind != MetricKind::Category &&
                          chart.x.categories.empty() && !chart.sideways();
    m_spread->setDragging(isAlongX ? ChartView::Dragging::Brushes : ChartView::Dragging::Zooms);
    m_spread->setChart(std::move(chart));
}

void OverviewPane::setWatched(int player, int preset, int run)
{
    const bool otherPlayer = std::exchange(m_player, player) != player;
    m_watched = run < 0 ? std::nullopt : std::optional(RunPlace{player, preset, run});
    m_seeds->setHighlightedTag(m_watched ? tagOf(*m_watched) : -1);
    if (!m_comparison) {
        return;
    }
    if (otherPlayer) {
        showSeries();
    }
    // A thinned cloud may have left this run out.
    if (m_watched && !pickByTag(m_seeds->chart(), tagOf(*m_watched))) {
        showSeeds();
    }
}

void OverviewPane::setTime(double seconds)
{
    m_seconds = seconds;
    const bool byMinute = isByMinute(m_series->chart());
    m_series->setCursorX(byMinute ? std::optional(seconds / 60) : std::nullopt);
}

void OverviewPane::showSeries()
{
    const int players = static_cast<int>(m_comparison->players.size());
    const bool hasSeries = !m_comparison->model.series.empty();
    m_series->setVisible(hasSeries);
    if (hasSeries) {
        const int player = m_player >= 0 && m_player < players ? m_player : players - 1;
        m_series->setChart(seriesChart(described(), player,
                                       m_comparison->model.findSeries(m_seriesId).value_or(0)));
    }
    if (m_seconds) {
        setTime(*m_seconds);
    }
}

void OverviewPane::showSeeds()
{
    Chart chart =
        seedChart(headedBy(*m_comparison, metricFor(m_seedMetric)), m_watched, m_selection.get());
    if (m_comparison->model.hasFrames) {
        chart.title += " (click to watch, drag to filter)";
    }
    m_seeds->setChart(std::move(chart));
}

} // namespace soundcheck
