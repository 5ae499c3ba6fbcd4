#pragma once

#include "model/api/description.h"
#include "model/api/run_spec.h"

#include <QDialog>

class QLabel;

namespace soundcheck {

class KnobList;

/// Asks which knobs take new values from one moment of a run.
class BranchDialog : public QDialog {
    Q_OBJECT

public:
    /// `run` gives the values that hold at `time` (seconds), its own earlier changes included.
    BranchDialog(const ModelDescription& model, const RunSpec& run, double time,
                 QWidget* parent = nullptr);

    /// The new changes alone, all at `time`.
    std::vector<KnobChange> changes() const;

    /// Stays open while a value stands refused, or nothing has been changed.
    void accept() override;

private:
    std::shared_ptr<const Registry> m_registry;
    double m_time;
    KnobValues m_before;
    KnobList* m_list = nullptr;
    QLabel* m_hint = nullptr;
};

} // namespace soundcheck
