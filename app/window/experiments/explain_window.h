#pragma once

#include "app/window/experiments/testbed_window.h"
#include "model/lab/experiments/explain.h"

namespace soundcheck {

class ExplainWindow : public TestbedWindow {
    Q_OBJECT

public:
    /// Set up for the document's baseline and candidate.
    ExplainWindow(Session& session, QWidget* parent);

    /// Sets it up for these, and starts unless the model is a slow one.
    void explain(const Preset& baseline, const Preset& candidate, int metric);

private:
    void showModel(const ModelDescription& model) override;
    Planner planner() const override;
    bool isReportCurrent() const override;
    void start() override;

    ExplainRequest request() const;

    PresetBox* m_baseline;
    PresetBox* m_candidate;
    ExplainRequest m_explained;
};

} // namespace soundcheck
