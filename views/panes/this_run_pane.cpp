#include "views/panes/this_run_pane.h"

#include "views/charts/chart_view.h"

#include <QHBoxLayout>

namespace soundcheck {

ThisRunPane::ThisRunPane(QWidget* parent)
    : Pane("The power meter appears when a run is open on the maps.", parent),
      m_row(makeRow()),
      m_timeSpent(new ChartView)
{
    setObjectName("thisRunPane");
    m_timeSpent->setObjectName("timeChart");
    m_row->addWidget(m_timeSpent, 3);
}

void ThisRunPane::setRuns(const std::vector<NamedReplay>& runs)
{
    std::vector<Chart> charts = powerCharts(runs);
    std::optional<Chart> timeSpent = timeChart(runs);
    setHasResult(!charts.empty() || timeSpent);
    m_timeSpent->setVisible(timeSpent.has_value());
    if (timeSpent) {
        m_timeSpent->setChart(std::move(*timeSpent));
    }
    setChartCount(charts.size());
    for (std::size_t index = 0; index < charts.size(); ++index) {
        m_charts[index]->setChart(std::move(charts[index]));
    }
    setTime(m_seconds);
}

void ThisRunPane::setTime(double seconds)
{
    m_seconds = seconds;
    for (ChartView* chart : m_charts) {
        chart->setCursorX(seconds / 60);
    }
}

/// Spare views are hidden rather than deleted, since one may be in the middle of a click.
void ThisRunPane::setChartCount(std::size_t count)
{
    while (m_charts.size() < count) {
        auto* chart = new ChartView;
        chart->setObjectName(QString("powerChart%1").arg(m_charts.size()));
        connect(chart, &ChartView::xClicked, this,
                [this](double minutes) { emit timeClicked(minutes * 60); });
        m_row->addWidget(chart, m_charts.empty() ? 3 : 2);
        m_charts.push_back(chart);
    }
    for (std::size_t index = 0; index < m_charts.size(); ++index) {
        m_charts[index]->setVisible(index < count);
    }
}

} // namespace soundcheck
