#pragma once

#include "app/window/experiments/experiment_window.h"
#include "model/lab/tune/tuning.h"

namespace soundcheck {

/// The ability of a game whose files can take a preset's values back.
struct FileExporter {
    /// Offers to write the selected preset, and says afterwards what it did.
    std::function<void(Session&, QWidget* parent,
                       const std::function<void(const QString&)>& remark)>
        offer;
    bool needsImport = true; ///< Only a preset that was imported knows which files are meant.
};

class AnswerList;
class RangeList;

/// Searches for a change to the selected preset that meets the goals, and offers each answer.
class TuneWindow : public ExperimentWindow {
    Q_OBJECT

public:
    TuneWindow(Session& session, QWidget* parent);

protected:
    void start() override;

private:
    /// Throws an InputError if a range is not one.
    TuneRequest request() const;
    void showSetup();
    void showPlan();
    void offerAnswers(const Tuning& tuning);
    void writeBack(const Preset& preset);

    QLabel* m_subject;
    RangeList* m_ranges;
    AnswerList* m_answers;
    const Model* m_model = nullptr;
    std::optional<TuneRequest> m_searched;
};

} // namespace soundcheck
