#pragma once

#include "app/window/experiments/experiment_window.h"
#include "model/lab/roster/evening.h"

class QComboBox;
class QSpinBox;

namespace soundcheck {

class AnswerList;

/// Looks for the smallest changes to the selected preset that give every entry a fair win rate.
class EvenWindow : public ExperimentWindow {
    Q_OBJECT

public:
    EvenWindow(Session& session, QWidget* parent);

private:
    void start() override;
    /// Throws an InputError if the game has no roster.
    EveningRequest request() const;
    QWidget* makeBandRow();
    void offerKnobs(const Game& game);
    void showPlan();
    void offerAnswer(const EveningRequest& asked, const Evening& evening);
    void addGoal(const Band& band);

    QLabel* m_subject;
    QComboBox* m_knob;
    QSpinBox* m_low;
    QSpinBox* m_high;
    QSpinBox* m_seeds;
    AnswerList* m_answers;
    std::optional<EveningRequest> m_searched;
};

} // namespace soundcheck
