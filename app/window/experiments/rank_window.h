#pragma once

#include "app/window/experiments/testbed_window.h"
#include "model/lab/experiments/rank.h"

class QSpinBox;

namespace soundcheck {

class RangeList;

/// A click on a knob's bar sweeps that knob.
class RankWindow : public TestbedWindow {
    Q_OBJECT

public:
    RankWindow(Session& session, QWidget* parent);

private:
    void showModel(const ModelDescription& model) override;
    Planner planner() const override;
    bool isReportCurrent() const override;
    void start() override;

    QSpinBox* addEffort(const QString& caption, const char* name, int RankEffort::* member,
                        const QString& help);
    void followRanges();
    RankRequest request() const;
    void sweepFactor(qint64 factor);

    PresetBox* m_preset;
    RangeList* m_ranges;
    std::vector<std::pair<QSpinBox*, int RankEffort::*>> m_efforts;
    QSpinBox* m_span;
    bool m_isInGroups = false;
    const ModelDescription* m_effortModel =
        nullptr; ///< The one whose usual effort the form started from.
    RankRequest m_ranked;
    std::vector<RankFactor> m_factors;
};

} // namespace soundcheck
