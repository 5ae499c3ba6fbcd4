#pragma once

#include "app/window/experiments/experiment_window.h"
#include "model/lab/roster/tournament.h"

#include <QTimer>

class QCheckBox;
class QSpinBox;

namespace soundcheck {

/// Every entry of the roster against every other, under the selected preset. Unless the fights are
/// slow, it plays them again after each edit.
class MatchupsWindow : public ExperimentWindow {
    Q_OBJECT

public:
    MatchupsWindow(Session& session, QWidget* parent);

private:
    void start() override;
    /// Throws an InputError if the game has no roster.
    TournamentRequest request() const;
    void follow();
    void watchCell(const Chart& chart, int row, qint64 column);

    QLabel* m_subject;
    QCheckBox* m_compares;
    QSpinBox* m_seeds;
    QLabel* m_fight;
    QTimer m_settling;
    std::optional<TournamentRequest> m_asked;
    std::shared_ptr<const Tournament> m_shown;
};

} // namespace soundcheck
