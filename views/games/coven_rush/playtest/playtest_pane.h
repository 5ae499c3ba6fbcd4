#pragma once

#include "model/games/coven_rush/playtest/playtest_analysis.h"
#include "views/panes/pane.h"

namespace soundcheck {

class ChartView;
class Statements;

/// Logged runs over a model's bands, with their growth in words and among the named players.
class PlaytestPane : public Pane {
    Q_OBJECT

public:
    explicit PlaytestPane(QWidget* parent = nullptr);

    /// Draws the first model's bands, under the rules of the last run that has samples.
    void setAnalysis(const PlaytestAnalysis& analysis);

private:
    Statements* m_statements;
    std::array<ChartView*, gauges.size()> m_charts{};
    ChartView* m_growth;
};

} // namespace soundcheck
