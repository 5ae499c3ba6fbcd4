#pragma once

#include "app/window/experiments/experiment_window.h"

class QListWidget;

namespace soundcheck {

/// Edits the document's goals, and reports on the selected preset against them.
class GoalsWindow : public ExperimentWindow {
    Q_OBJECT

public:
    GoalsWindow(Session& session, QWidget* parent);

protected:
    void start() override;

private:
    QWidget* makeButtons();
    void showGoals();
    void removeChosen();

    QListWidget* m_list;
    QWidgetList m_needingGoals;
};

} // namespace soundcheck
