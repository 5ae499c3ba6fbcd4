#pragma once

#include "model/lab/description.h"
#include "model/lab/run_spec.h"

#include <QDialog>

namespace soundcheck {

/// Asks which knobs take new values from one moment of a run.
class BranchDialog : public QDialog {
    Q_OBJECT

public:
    /// `run` gives the values that hold at `time` (seconds), its own earlier changes included.
    BranchDialog(const ModelDescription& model, const RunSpec& run, double time,
                 QWidget* parent = nullptr);

    /// The new changes alone, all at `time`.
    std::vector<KnobChange> changes() const;
};

} // namespace soundcheck
