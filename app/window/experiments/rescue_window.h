#pragma once

#include "app/window/experiments/experiment_window.h"
#include "model/lab/experiments/rescue.h"

namespace soundcheck {

class AnswerList;

/// Looks for one change that lifts the watched seed of the selected preset to the typical run.
class RescueWindow : public ExperimentWindow {
    Q_OBJECT

public:
    RescueWindow(Session& session, QWidget* parent);

private:
    void start() override;
    RescueRequest request() const;
    void showSubject();
    void offerRemedies(const Rescue& rescue, const std::vector<Preset>& presets);

    QLabel* m_subject;
    AnswerList* m_answers;
    std::optional<RescueRequest> m_searched;
};

/// Brings the one such window forward, and starts it unless the model is a slow one.
void showRescue(Session& session, QWidget* window);

} // namespace soundcheck
