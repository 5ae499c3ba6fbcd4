#pragma once

#include "model/lab/comparison.h"

#include <QDialog>

namespace soundcheck {

/// Edits how presets are tested: the seeds, the precision, the caps and the other overrides.
class ScenarioDialog : public QDialog {
    Q_OBJECT

public:
    ScenarioDialog(const ModelDescription& model, const Scenario& scenario,
                   QWidget* parent = nullptr);

    /// As edited. The model, the players and the branch are as they were given.
    Scenario scenario() const;
};

} // namespace soundcheck
