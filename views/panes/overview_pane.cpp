#include "views/panes/overview_pane.h"

#include "views/charts/chart_view.h"

#include <QHBoxLayout>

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
      m_seeds(new ChartView)
{
    setObjectName("overviewPane");
    m_spread->setObjectName("spreadChart");
    m_series->setObjectName("seriesChart");
    m_seeds->setObjectName("seedChart");
    QHBoxLayout* row = makeRow();
    for (ChartView* chart : {m_spread, m_series, m_seeds}) {
        chart->leavePresetsOutOfLegend();
        row->addWidget(chart, 1);
    }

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

void OverviewPane::setComparison(ComparisonPtr comparison)
{
    m_comparison = std::move(comparison);
    setHasResult(m_comparison != nullptr);
    if (m_comparison) {
        m_spread->setChart(spreadChart(*m_comparison, m_comparison->headline));
        showSeries();
        showSeeds();
    }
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
        m_series->setChart(seriesChart(*m_comparison, player));
    }
    if (m_seconds) {
        setTime(*m_seconds);
    }
}

void OverviewPane::showSeeds()
{
    Chart chart = seedChart(*m_comparison, m_watched);
    if (m_comparison->model.hasFrames) {
        chart.title += " (click one to watch it)";
    }
    m_seeds->setChart(std::move(chart));
}

} // namespace soundcheck
