#pragma once

#include "model/lab/surveys/rule_history.h"
#include "model/report/document/report.h"
#include "views/panes/pane.h"

class QComboBox;
class QPushButton;

namespace soundcheck {

class ChartView;
class Statements;
struct Statement;

/// Any metric across the rule versions and the designer's presets.
class VersionsPane : public Pane {
    Q_OBJECT

public:
    explicit VersionsPane(QWidget* parent = nullptr);

    void setVersions(VersionsPtr versions);
    /// Shows a repository's commits in place of the bundled versions.
    void setHistory(HistoryCurvePtr history);

signals:
    /// The designer asks for the scenario that produced the published points.
    void scenarioRequested(const soundcheck::Scenario& scenario);
    /// The designer asks to choose where the versions come from.
    void sourceRequested();
    void reportRequested(const soundcheck::Report& report);
    /// A click on a step: why does the metric differ between these two?
    void stepChosen(const soundcheck::Preset& before, const soundcheck::Preset& after, int metric);

private:
    QWidget* makeSide();
    void chooseStepAt(double x);
    void chooseStep(int version);
    void showVersions(VersionsPtr versions);
    int chosenMetric() const;
    void showHistory(std::vector<Statement>& statements);
    void showBundled(std::vector<Statement>& statements);
    void showLargestStep(std::vector<Statement>& statements);
    void fillMetrics();
    void showMetric();
    void requestPublished();

    VersionsPtr m_versions;
    HistoryCurvePtr m_history; ///< Null for the bundled versions.
    ChartView* m_chart;
    QComboBox* m_metric;
    QPushButton* m_published;
    QPushButton* m_commits;
    QPushButton* m_source;
    QPushButton* m_explain;
    Statements* m_statements;
    int m_largestStep = 0; ///< The version that it leads to.
};

} // namespace soundcheck
