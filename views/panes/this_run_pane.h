#pragma once

#include "model/report/run_charts.h"
#include "views/panes/pane.h"

namespace soundcheck {

class ChartView;

/// The power meter of the runs on the maps, and where the player's time went.
class ThisRunPane : public Pane {
    Q_OBJECT

public:
    explicit ThisRunPane(QWidget* parent = nullptr);

    void setRuns(const std::vector<NamedReplay>& runs);
    void setTime(double seconds);

signals:
    void timeClicked(double seconds);

private:
    void setChartCount(std::size_t count);

    QHBoxLayout* m_row;
    std::vector<ChartView*> m_charts;
    ChartView* m_timeSpent;
    double m_seconds = 0;
};

} // namespace soundcheck
