#include "app/window/experiments/sweep_window.h"

#include "app/session/setup_edits.h"
#include "app/window/dialogs/prompts.h"
#include "model/files/presets/preset_file.h"
#include "model/report/experiments/experiment_reports.h"
#include "views/experiments/range_list.h"
#include "views/experiments/subject_form.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"

#include <QApplication>
#include <QMenu>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// Past this, a list of slices is no way to find one.
constexpr int mostSlicesListed = 2000;

/// By the pointer, unless the chart was worked from the keyboard.
QPoint menuPlace()
{
    const QWidget* chart = QApplication::focusWidget();
    return chart == nullptr || chart->underMouse() ? QCursor::pos()
                                                   : chart->mapToGlobal(chart->rect().center());
}

} // namespace

SweepWindow::SweepWindow(Session& session, QWidget* parent)
    : TestbedWindow(session, tr("Sweep"),
                    tr("Choose the knobs to vary, and press Run.\n\nOne knob gives a curve, two a "
                       "heat map, and more a table with slices.\nClick a point or a cell to watch "
                       "its typical run, or to make it a preset."),
                    parent),
      m_preset(addPresetBox(tr("Preset"), "experimentPreset")),
      m_ranges(new RangeList(RangeList::Kind::Stepped, this)),
      m_slice(narrowComboBox("sweepSlice", this)),
      m_drawing(quietBoard(), {})
{
    setObjectName("sweepWindow");
    addField(tr("Knobs"), m_ranges);
    addField({}, measures());
    addField({}, m_slice);
    m_slice->setAccessibleName(tr("Slice"));
    m_slice->hide();
    m_preset->choose(session.document.selectedPreset());
    followDocument();
    suggestKnob();

    connect(m_ranges, &RangeList::changed, this, [this] {
        measures()->setPlayersLocked(m_ranges->variesThePlayerOf(model().describe()));
        replan();
    });
    connect(measures(), &MeasureForm::changed, this, &SweepWindow::redraw);
    connect(m_slice, &QComboBox::currentIndexChanged, this, &SweepWindow::redraw);
    connect(this, &ReportDialog::chartClicked, this, &SweepWindow::offerCell);
}

/// A slider that she has moved, or else the model's first, so that the form is never empty.
void SweepWindow::suggestKnob()
{
    const Document& document = session().document;
    const ModelDescription& description = model().describe();
    std::vector<const Knob*> knobs = description.registry->differing(
        {document.baseline().knobs, document.selectedPreset().knobs});
    for (const Knob& knob : description.registry->knobs()) {
        knobs.push_back(&knob);
    }
    const auto found = std::ranges::find_if(knobs, [&](const Knob* knob) {
        return knob->control == Control::Slider && knob->min < knob->max &&
               knob->role == Role::GameRule && knob->isReadBy(description.id);
    });
    if (found != knobs.end()) {
        m_ranges->add((*found)->id);
    }
}

void SweepWindow::sweep(const Preset& preset, const KnobRange& range)
{
    m_preset->choose(preset);
    m_ranges->clear();
    m_ranges->setRange(range);
    run();
}

void SweepWindow::showModel(const ModelDescription& model)
{
    const Scenario& scenario = session().document.setup().scenario;
    m_ranges->setModel(model);
    measures()->setModel(model, scenario.players,
                         std::min(scenario.seeds.size(), model.defaultSeeds));
    measures()->setPlayersLocked(m_ranges->variesThePlayerOf(model));
}

SweepRequest SweepWindow::request() const
{
    const Question question{&model(), {m_preset->preset()}, scenario()};
    return {question, m_ranges->ranges()};
}

SweepView SweepWindow::view() const
{
    const int slice = m_slice->currentIndex() - 1;
    return {measures()->chosenMetric(), slice < 0 ? std::nullopt : std::optional(slice)};
}

TestbedWindow::Planner SweepWindow::planner() const
{
    return [asked = request()] { return planSweep(asked).workload(); };
}

bool SweepWindow::isReportCurrent() const
{
    return request() == m_swept;
}

void SweepWindow::start()
{
    m_ranges->commit();
    const SweepRequest asked = request();
    const SweepView firstView{measures()->chosenMetric()};
    launch(
        [asked, firstView](const JobLink& link) {
            auto sweep = std::make_shared<const Sweep>(runSweep(link.lab, planSweep(asked)));
            return std::pair(sweep, sweepReport(*sweep, firstView));
        },
        [this, asked, firstView](auto result) {
            m_drawing.cancel();
            m_swept = asked;
            m_sweep = result.first;
            m_view = firstView;
            listSlices();
            finishWith(std::move(result.second));
            redraw();
        });
}

void SweepWindow::listSlices()
{
    const QSignalBlocker quiet(m_slice);
    const int slices = sliceCount(*m_sweep);
    m_slice->clear();
    m_slice->addItem(slices > mostSlicesDrawn ? tr("Draw the first %1 slices").arg(mostSlicesDrawn)
                                              : tr("Draw every slice"));
    for (int slice = 0; slice < std::min(slices, mostSlicesListed); ++slice) {
        m_slice->addItem(QString::fromStdString(sliceName(*m_sweep, slice)));
    }
    m_slice->setVisible(slices > 1);
}

/// Every metric was kept, so another metric or another slice needs no new run.
void SweepWindow::redraw()
{
    const SweepView wanted = view();
    m_drawing.cancel();
    if (!m_sweep || m_swept.question.model != &model() || wanted == m_view) {
        return;
    }
    m_drawing.start(
        [sweep = m_sweep, wanted](const JobLink&) { return sweepReport(*sweep, wanted); },
        [this, wanted](Report report) {
            m_view = wanted;
            finishWith(std::move(report));
        });
}

void SweepWindow::offerCell(const Chart& chart, int series, qint64 tag)
{
    const std::optional<SweepPick> pick = pickInSweep(*m_sweep, m_view, chart.title, series, tag);
    if (!pick) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setObjectName("cellMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(withoutMnemonic(QString::fromStdString(m_sweep->nameOf(pick->cell))))
        ->setEnabled(false);
    // The main window may have gone on to another model or another game.
    const bool isOurs = m_swept.question.model == &model();
    addMenuAction(menu, "watchCell", tr("&Watch its typical run"), {},
                  [this, sweep = m_sweep, pick] { watch(*sweep, *pick); })
        ->setEnabled(isOurs && model().describe().hasFrames &&
                     m_sweep->typicalRun(pick->cell, pick->readout));
    addMenuAction(menu, "adoptCell", tr("Make it a &preset"), {}, [this, sweep = m_sweep, pick] {
        adoptCell(*sweep, pick->cell);
    })->setEnabled(isOurs && m_sweep->cells[pick->cell].refusal.empty());
    menu->popup(menuPlace());
}

void SweepWindow::watch(const Sweep& sweep, const SweepPick& pick)
{
    const Testbed& testbed = sweep.testbed;
    const std::string name = sweep.nameOf(pick.cell);
    session().watcher.showRun({name, freeColour(session().document.setup().presets),
                               *sweep.typicalRun(pick.cell, pick.readout)},
                              testbed.players()[pick.readout.player].id,
                              fmt::format("A typical run of the sweep: {} with {}",
                                          testbed.presets().front().name, name));
    bringForward(*parentWidget());
}

void SweepWindow::adoptCell(const Sweep& sweep, std::size_t cell)
{
    Preset preset = copyOf(sweep.testbed.presets().front(), sweep.nameOf(cell),
                           *sweep.testbed.description().game);
    preset.knobs =
        sweep.testbed.registry().withoutDefaults(overlaid(preset.knobs, sweep.cells[cell].set));
    preset.linked = false;
    if (adopt(preset)) {
        bringForward(*parentWidget());
    }
}

} // namespace soundcheck
