#pragma once

#include "app/window/experiments/testbed_window.h"
#include "model/report/experiments/sweep_charts.h"

class QComboBox;

namespace soundcheck {

class RangeList;

/// A click on a point or a cell offers to watch its typical run, or to make it a preset.
class SweepWindow : public TestbedWindow {
    Q_OBJECT

public:
    SweepWindow(Session& session, QWidget* parent);

    /// Sweeps this one knob of a preset, at once.
    void sweep(const Preset& preset, const KnobRange& range);

private:
    void showModel(const ModelDescription& model) override;
    Planner planner() const override;
    bool isReportCurrent() const override;
    void start() override;

    void suggestKnob();
    SweepRequest request() const;
    SweepView view() const;
    void listSlices();
    void redraw();
    void offerCell(const Chart& chart, int series, qint64 tag);
    void watch(const Sweep& sweep, const SweepPick& pick);
    void adoptCell(const Sweep& sweep, std::size_t cell);

    PresetBox* m_preset;
    RangeList* m_ranges;
    QComboBox* m_slice;
    Job m_drawing;
    SweepRequest m_swept;
    std::shared_ptr<const Sweep> m_sweep;
    SweepView m_view; ///< Of the report that is showing.
};

} // namespace soundcheck
