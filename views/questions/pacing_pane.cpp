#include "views/questions/pacing_pane.h"

#include "model/base/text.h"
#include "model/knobs/curve.h"
#include "model/report/chart_parts.h"
#include "views/charts/chart_stack.h"
#include "views/charts/chart_view.h"
#include "views/knobs/gesture.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"

#include <QMenu>
#include <QPushButton>

#include <algorithm>
#include <numeric>

namespace soundcheck {
namespace {

constexpr std::size_t mostStripsOfMeasures = 5;
constexpr const char* goingId = "going";

bool canBeShaped(const Knob& knob, const ModelDescription& model)
{
    return canFollowCurve(knob) && knob.isReadBy(model.id) &&
           (knob.control != Control::Slider || knob.min < knob.max);
}

} // namespace

PacingPane::PacingPane(QWidget* parent)
    : QuestionPane(parent),
      m_stack(new ChartStack("pacingChart")),
      m_gestures(new Gestures(this))
{
    setObjectName("pacingPane");
    QPushButton* playtest = plainButton(tr("Lay a playtest over it…"), "pacingPlaytest");
    layOut({}, {playtest}, m_stack);
    connect(playtest, &QPushButton::clicked, this, &PacingPane::playtestRequested);
    connect(m_stack, &ChartStack::viewAdded, this, &PacingPane::adopt);
    connect(m_gestures, &Gestures::finished, this, &PacingPane::gestureFinished);
}

void PacingPane::adopt(ChartView* view, int place)
{
    view->offerChoices(tr("Choose what this chart shows"), [this, place](QMenu* menu) {
        isCurve(place) ? listKnobs(menu) : listMeasures(menu, place);
    });
    connect(view, &ChartView::xClicked, this, [this, place](double x) {
        if (!isCurve(place)) {
            emit waveClicked(selectedTrack(), waveAt(*m_pacing, x));
        }
    });
    connect(view, &ChartView::drawn, this,
            [this](double x, double y) { setCurvePoint(x, [y](double) { return y; }, true); });
    connect(view, &ChartView::nudged, this, [this](double x, int steps) {
        const double step = curveKnob()->step > 0 ? curveKnob()->step : 1;
        setCurvePoint(x, [&](double height) { return height + steps * step; }, false);
    });
    connect(view, &ChartView::drawingFinished, m_gestures, &Gestures::finish);
}

void PacingPane::setPacing(std::shared_ptr<const Pacing> pacing,
                           std::vector<PacingOverlay> overlays)
{
    m_pacing = std::move(pacing);
    m_overlays = std::move(overlays);
    showCharts();
    showSentences();
}

void PacingPane::setPresets(std::vector<Preset> presets, int selected)
{
    const bool isNew = presets != m_presets || selected != m_selected;
    m_presets = std::move(presets);
    m_selected = selected;
    if (m_pacing && isNew) {
        showCharts();
        if (!isStale()) {
            showSentences();
        }
    }
}

bool PacingPane::isCurve(int place) const
{
    return place == std::ssize(shownMeasures());
}

int PacingPane::selectedTrack() const
{
    const std::vector<Preset>& played = m_pacing->coverage.plan.presets;
    const auto found = std::ranges::find(played, m_presets.at(m_selected).id, &Preset::id);
    return found == played.end() ? 0 : static_cast<int>(found - played.begin());
}

std::vector<int> PacingPane::shownMeasures() const
{
    std::vector<int> shown(std::min(m_pacing->usualMeasures, mostStripsOfMeasures));
    std::iota(shown.begin(), shown.end(), 0);
    shown.push_back(runsStillGoing);
    for (const auto& [place, id] : m_chosenMeasures) {
        const auto found = std::ranges::find(m_pacing->measures, id, &WaveMeasure::id);
        if (place < std::ssize(shown) && (found != m_pacing->measures.end() || id == goingId)) {
            shown[place] = found == m_pacing->measures.end()
                               ? runsStillGoing
                               : static_cast<int>(found - m_pacing->measures.begin());
        }
    }
    return shown;
}

/// The chosen one, or else one that has a curve, or that the designer has moved, or the first.
const Knob* PacingPane::curveKnob() const
{
    const ModelDescription& model = m_pacing->coverage.plan.model;
    const KnobValues& own = m_presets.at(m_selected).knobs;
    const auto interest = [&](const Knob& knob) {
        return std::tuple(canBeShaped(knob, model), knob.id == m_chosenKnob,
                          own.contains(curveIdOf(knob.id)), knob.role == Role::GameRule,
                          !knob.advanced, own.contains(knob.id));
    };
    const auto best = std::ranges::max_element(model.registry->knobs(), {}, interest);
    const bool hasOne = model.hasBranches && m_pacing->stretch == 0 &&
                        best != model.registry->knobs().end() && canBeShaped(*best, model);
    return hasOne ? &*best : nullptr;
}

void PacingPane::listMeasures(QMenu* menu, int place)
{
    const int shown = shownMeasures().at(place);
    const auto offer = [&](QMenu* into, const std::string& label, const std::string& id,
                           int index) {
        addChoice(into, label, index == shown, [this, place, id] {
            m_chosenMeasures[place] = id;
            showCharts();
        });
    };
    offer(menu, "Runs still going", goingId, runsStillGoing);
    QMenu* into = menu;
    for (int index = 0; index < std::ssize(m_pacing->measures); ++index) {
        into = std::cmp_equal(index, m_pacing->usualMeasures) ? menu->addMenu(tr("More")) : into;
        offer(into, m_pacing->measures[index].label, m_pacing->measures[index].id, index);
    }
}

void PacingPane::listKnobs(QMenu* menu)
{
    const Knob& shown = *curveKnob();
    const std::string curveId = curveIdOf(shown.id);
    menu->addAction(tr("Remove this curve"), this,
                    [this, curveId] {
                        emit knobEdited(curveId, std::string(), 0);
                        emit gestureFinished();
                    })
        ->setEnabled(m_presets.at(m_selected).knobs.contains(curveId));
    menu->addSeparator();

    const ModelDescription& model = m_pacing->coverage.plan.model;
    std::map<std::string, QMenu*> categories;
    for (const Knob& knob : model.registry->knobs()) {
        if (!canBeShaped(knob, model)) {
            continue;
        }
        QMenu*& category = categories[knob.category];
        if (category == nullptr) {
            category = menu->addMenu(withoutMnemonic(QString::fromStdString(knob.category)));
        }
        addChoice(category, knob.label, &knob == &shown, [this, id = knob.id] {
            m_chosenKnob = id;
            showCharts();
        });
    }
}

void PacingPane::setCurvePoint(double x, const std::function<double(double height)>& move,
                               bool isDrag)
{
    const Knob& knob = *curveKnob();
    m_chosenKnob = knob.id;
    const Knob& curveOfKnob = m_pacing->coverage.plan.model.registry->require(curveIdOf(knob.id));
    const KnobValues& own = m_presets.at(m_selected).knobs;
    const Curve curve = parseCurve(curveOfKnob, valueText(valueOf(curveOfKnob, own)));
    const int wave = waveAt(*m_pacing, x);
    const KnobValue& plain = valueOf(knob, own);
    const KnobValue* before = valueInWave(curve, wave);
    const KnobValue value =
        valueAtHeight(knob, move(heightOfValue(knob, before != nullptr ? *before : plain)));
    const std::string text = curveText(
        withValueInWave(curve, wave, value == plain ? std::nullopt : std::optional(value)));
    emit knobEdited(curveOfKnob.id, text,
                    m_gestures->join(curveOfKnob.id, isDrag ? EditKind::Drag : EditKind::Step));
}

void PacingPane::showCharts()
{
    std::vector<Chart> charts;
    for (const int measure : shownMeasures()) {
        charts.push_back(pacingChart(*m_pacing, {0, selectedTrack(), m_overlays}, measure));
    }
    if (const Knob* knob = curveKnob()) {
        charts.push_back(curveChart(*m_pacing, *knob, m_presets, m_selected));
    }
    stackCharts(charts);
    m_stack->setCharts(std::move(charts));
    for (int place = 0; place < m_stack->count(); ++place) {
        m_stack->view(place)->setDragging(isCurve(place) ? ChartView::Dragging::Draws
                                                         : ChartView::Dragging::Zooms);
    }
    dimCharts(m_isDimmed);
}

void PacingPane::showSentences()
{
    const std::vector<Preset>& presets = m_pacing->coverage.plan.presets;
    std::vector<Statement> statements;
    for (int track = 0; track < std::ssize(presets); ++track) {
        statements.insert(track == selectedTrack() ? statements.begin() : statements.end(),
                          {presets[track].name, capitalised(pacingClaims(*m_pacing, track)),
                           presets[track].colour});
    }
    if (const std::string failures = m_pacing->coverage.failures.sentence(); !failures.empty()) {
        statements.push_back({"Failed runs", failures, neutralColour, true});
    }
    const bool canPlay = m_pacing->coverage.plan.model.hasFrames;
    showAnswer(std::move(statements),
               tr("Means, and 10th to 90th percentile.") + (canPlay ? tr(" Click to play.") : ""));
}

void PacingPane::dimCharts(bool dim)
{
    m_isDimmed = dim;
    for (int place = 0; place < m_stack->count(); ++place) {
        m_stack->view(place)->setStale(dim && !isCurve(place));
    }
}

} // namespace soundcheck
