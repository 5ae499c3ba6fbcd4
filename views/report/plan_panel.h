#pragma once

#include "model/report/report_plan.h"

#include <QFrame>

class QComboBox;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace soundcheck {

/// Chooses a report's title, its sections and their order, its featured run and its charts.
class PlanPanel : public QFrame {
    Q_OBJECT

public:
    explicit PlanPanel(QWidget* parent = nullptr);

    /// Emits nothing. `watched` is the run on the maps, if that could be featured.
    void setPlan(const ReportPlan& plan, std::size_t presets,
                 const std::optional<FeaturedRun>& watched);

signals:
    void planEdited(const soundcheck::ReportPlan& plan);

private:
    void showSections(const std::vector<std::string>& wanted);
    void showRuns();
    void takeSections();
    void moveSection(int step);
    void edit(const std::function<void(ReportPlan&)>& change);

    ReportPlan m_plan;
    std::vector<std::string> m_shownSections;
    std::vector<std::optional<FeaturedRun>> m_runs; ///< By the items of `m_featured`.
    QLineEdit* m_title;
    QListWidget* m_sections;
    QComboBox* m_featured;
    QListWidget* m_charts;
    QPushButton* m_removeChart;
};

} // namespace soundcheck
