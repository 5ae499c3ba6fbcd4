#pragma once

#include "model/report/comparison_charts.h"
#include "views/panes/pane.h"

namespace soundcheck {

class ChartView;

/// Survival curves, the model's first series and every seed.
class OverviewPane : public Pane {
    Q_OBJECT

public:
    explicit OverviewPane(QWidget* parent = nullptr);

    void setComparison(ComparisonPtr comparison);
    /// Rings that run's dot, and shows that player's series. A negative run rings none.
    void setWatched(int player, int preset, int run);
    void setTime(double seconds);

signals:
    void runClicked(int player, int preset, int run);
    void timeClicked(double seconds);

private:
    void showSeries();
    void showSeeds();

    ComparisonPtr m_comparison;
    std::optional<RunPlace> m_watched;
    int m_player = -1; ///< Whose series to show. Until there is one, it is the last player's.
    std::optional<double> m_seconds;
    ChartView* m_spread;
    ChartView* m_series;
    ChartView* m_seeds;
};

} // namespace soundcheck
