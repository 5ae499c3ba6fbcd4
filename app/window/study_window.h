#pragma once

#include "app/window/experiments/experiment_window.h"
#include "model/studies/rounds.h"

class QSpinBox;

namespace soundcheck {

/// A long study, which fills in as it goes. Stopping it keeps the seeds that are finished, and
/// running it again carries on from them.
class StudyWindow : public ExperimentWindow {
    Q_OBJECT

public:
    /// The study must outlive it.
    StudyWindow(Session& session, const Study& study, StudyRequest request, QWidget* parent);

private:
    void start() override;
    void showDraft(StudyDraft draft);
    void keepDraftIfStopped();

    const Study& m_study;
    StudyRequest m_request;
    QSpinBox* m_seeds;
    std::optional<StudyDraft> m_draft; ///< While one is showing as still filling in.
};

} // namespace soundcheck
