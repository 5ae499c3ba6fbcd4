#pragma once

#include "model/lab/versions.h"
#include "views/panes/pane.h"

class QComboBox;
class QPushButton;

namespace soundcheck {

class ChartView;

/// Any metric across the rule versions and the designer's presets.
class VersionsPane : public Pane {
    Q_OBJECT

public:
    explicit VersionsPane(QWidget* parent = nullptr);

    void setVersions(VersionsPtr versions);

signals:
    /// The designer asks for the scenario that produced the published points.
    void scenarioRequested(const soundcheck::Scenario& scenario);

private:
    void fillMetrics();
    void showMetric();
    void requestPublished();

    VersionsPtr m_versions;
    ChartView* m_chart;
    QComboBox* m_metric;
    QPushButton* m_published;
    QLabel* m_note;
};

} // namespace soundcheck
