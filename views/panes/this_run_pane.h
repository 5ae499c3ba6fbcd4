#pragma once

#include "model/report/run_charts.h"
#include "views/panes/pane.h"
#include "views/panes/statements.h"

namespace soundcheck {

class ChartStack;
class ChartView;

/// How the runs on the maps stand among the seeds, their power meter, and where her time went.
class ThisRunPane : public Pane {
    Q_OBJECT

public:
    explicit ThisRunPane(QWidget* parent = nullptr);

    void setRuns(const std::vector<NamedReplay>& runs);
    /// A statement for each run, and the moment at which the selected one turned, if it did.
    void setStory(std::vector<Statement> statements, std::optional<double> turningPoint,
                  bool canRescue);
    void setTime(double seconds);

signals:
    void timeClicked(double seconds);
    void rescueRequested();

private:
    QWidget* makeStory();

    QHBoxLayout* m_row;
    QHBoxLayout* m_buttons = nullptr;
    ChartStack* m_power;
    ChartView* m_timeSpent;
    Statements* m_statements;
    QPushButton* m_goToTurn;
    QPushButton* m_rescue;
    double m_turningPoint = 0;
    double m_seconds = 0;
};

} // namespace soundcheck
