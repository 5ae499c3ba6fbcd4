#pragma once

#include "model/lab/comparison.h"

#include <QDialog>

namespace soundcheck {

class KnobList;
class KnobRow;

/// Edits how presets are tested: the seeds, the precision, the caps and the other overrides.
class ScenarioDialog : public QDialog {
    Q_OBJECT

public:
    ScenarioDialog(const ModelDescription& model, const Scenario& scenario,
                   QWidget* parent = nullptr);

    /// As edited. The model, the players and the branch are as they were given.
    Scenario scenario() const;

    /// Stays open while a value stands refused.
    void accept() override;

private:
    QWidget* makeSampling(const ModelDescription& model);
    QWidget* makeCaps(const ModelDescription& model);
    QWidget* makeOverrides(const ModelDescription& model);
    KnobRow* addRow(QWidget* card, const Knob& knob, const KnobValue& value);
    void showRowsThatApply();
    bool isCap(const std::string& id) const;

    std::shared_ptr<const Registry> m_registry;
    Scenario m_given;
    std::vector<KnobRow*> m_rows; ///< All but the list's.
    std::vector<KnobRow*> m_caps;
    KnobRow* m_seeds = nullptr;
    KnobRow* m_oneSeed = nullptr;
    KnobRow* m_seed = nullptr;
    KnobRow* m_stopEarly = nullptr;
    KnobRow* m_precision = nullptr;
    KnobList* m_overrides = nullptr;
};

} // namespace soundcheck
