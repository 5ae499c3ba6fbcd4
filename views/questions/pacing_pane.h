#pragma once

#include "model/report/questions/pacing_report.h"
#include "views/questions/question_pane.h"

class QMenu;

namespace soundcheck {

class ChartStack;
class ChartView;
class Gestures;

/// One player's runs wave by wave, over a knob whose curve can be dragged on the same axis.
class PacingPane : public QuestionPane {
    Q_OBJECT

public:
    explicit PacingPane(QWidget* parent = nullptr);

    void setPacing(std::shared_ptr<const Pacing> pacing, std::vector<PacingOverlay> overlays);
    /// The presets as they stand now, which the pacing may not have caught up with.
    void setPresets(std::vector<Preset> presets, int selected);

signals:
    void waveClicked(int track, int wave);
    /// For the selected preset.
    void knobEdited(const std::string& id, const soundcheck::KnobValue& value, int gesture);
    void gestureFinished();
    void playtestRequested();

protected:
    void dimCharts(bool dim) override;

private:
    void adopt(ChartView* view, int place);
    bool isCurve(int place) const;
    /// Its place among the pacing's presets.
    int selectedTrack() const;
    std::vector<int> shownMeasures() const;
    const Knob* curveKnob() const;
    void listMeasures(QMenu* menu, int place);
    void listKnobs(QMenu* menu);
    void setCurvePoint(double x, const std::function<double(double height)>& move, bool isDrag);
    void showCharts();
    void showSentences();

    std::shared_ptr<const Pacing> m_pacing;
    std::vector<PacingOverlay> m_overlays;
    std::vector<Preset> m_presets;
    int m_selected = 0;
    std::map<int, std::string> m_chosenMeasures; ///< By place in the stack, where not the usual.
    std::string m_chosenKnob;
    bool m_isDimmed = false;
    ChartStack* m_stack;
    Gestures* m_gestures;
};

} // namespace soundcheck
