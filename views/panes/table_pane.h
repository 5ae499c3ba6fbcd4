#pragma once

#include "model/lab/comparison.h"
#include "model/lab/questions/selection.h"
#include "views/panes/pane.h"

class QComboBox;
class QTableView;

namespace soundcheck {

class TableModel;

/// Every metric with its paired difference and verdict, the skill gaps, and what changed.
class TablePane : public Pane {
    Q_OBJECT

public:
    explicit TablePane(QWidget* parent = nullptr);

    /// With a selection, which must be of that comparison, the results describe its runs.
    void setComparison(ComparisonPtr comparison, std::shared_ptr<const Selection> selection = {});

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showTable();
    void copy(bool selectionOnly) const;

    ComparisonPtr m_comparison;
    std::shared_ptr<const Selection> m_selection;
    QComboBox* m_choice;
    QLabel* m_note;
    QTableView* m_view;
    TableModel* m_model;
};

} // namespace soundcheck
