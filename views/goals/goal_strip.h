#pragma once

#include "model/lab/goals/goal_text.h"

#include <QWidget>

class QLabel;
class QScrollArea;
class QVBoxLayout;

namespace soundcheck {

class GoalRow;

/// The goals under the knobs: a mark, a figure and an interval against the bounds for each.
/// It is hidden while there are none.
class GoalStrip : public QWidget {
    Q_OBJECT

public:
    explicit GoalStrip(QWidget* parent = nullptr);

    void setLines(const std::vector<GoalLine>& lines, bool stale);

signals:
    void goalChosen(int index);
    void listRequested();
    void tuneRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_tally;
    QScrollArea* m_scroll;
    QVBoxLayout* m_column;
    QWidget* m_tune = nullptr;
    std::vector<GoalRow*> m_rows;
};

} // namespace soundcheck
