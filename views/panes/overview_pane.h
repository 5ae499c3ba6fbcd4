#pragma once

#include "model/lab/questions/selection.h"
#include "model/report/comparison_charts.h"
#include "views/panes/pane.h"

class QLabel;
class QMenu;

class QGridLayout;

namespace soundcheck {

class ChartView;

/// How a metric spreads, a series, and every seed. Each chart's title chooses what it shows, and a
/// drag across the seeds filters them.
class OverviewPane : public Pane {
    Q_OBJECT

public:
    explicit OverviewPane(QWidget* parent = nullptr);

    /// With a selection, which must be of that comparison, the charts describe its runs.
    void setComparison(ComparisonPtr comparison, std::shared_ptr<const Selection> selection = {});
    /// Rings that run's dot, and shows that player's series. A negative run rings none.
    void setWatched(int player, int preset, int run);
    void setTime(double seconds);

signals:
    void runClicked(int player, int preset, int run);
    void timeClicked(double seconds);
    void filterBrushed(const std::string& formula);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange(bool inTwoRows);
    void offerChoices();
    /// The one chosen by this id, or else the headline.
    int metricFor(const std::string& id) const;
    const Comparison& described() const;
    void brush(int metric, double from, double to);
    void showSpread();
    void showSeries();
    void showSeeds();

    ComparisonPtr m_comparison;
    std::shared_ptr<const Selection> m_selection;
    std::string m_spreadMetric;
    std::string m_seriesId;
    std::string m_seedMetric;
    std::optional<RunPlace> m_watched;
    int m_player = -1; ///< Whose series to show. Until there is one, it is the last player's.
    std::optional<double> m_seconds;
    ChartView* m_spread;
    ChartView* m_series;
    ChartView* m_seeds;
    QLabel* m_filterNote;
    QGridLayout* m_grid;
};

} // namespace soundcheck
