#include "app/window/experiments/testbed_window.h"

#include "model/base/error.h"
#include "model/files/presets/preset_file.h"
#include "model/lab/experiments/likely_time.h"
#include "views/experiments/subject_form.h"

namespace soundcheck {
namespace {

constexpr int settlingMs = 200;

} // namespace

TestbedWindow::TestbedWindow(Session& session, const QString& title, QString introduction,
                             QWidget* parent)
    : ExperimentWindow(session, title, std::move(introduction), parent),
      m_measures(new MeasureForm(this)),
      m_estimating(m_quietBoard, title)
{
    m_settling.setSingleShot(true);
    m_settling.setInterval(settlingMs);
    connect(&m_settling, &QTimer::timeout, this, &TestbedWindow::estimate);
    connect(&m_estimating, &Job::failed, this, &TestbedWindow::setProblem);
    connect(m_measures, &MeasureForm::changed, this, &TestbedWindow::replan);
    connect(&session.document, &Document::changed, this, &TestbedWindow::followDocument);
    connect(&session.document, &Document::replaced, this, &TestbedWindow::followDocument);
}

void TestbedWindow::followDocument()
{
    for (QComboBox* box : findChildren<QComboBox*>()) {
        if (auto* presets = dynamic_cast<PresetBox*>(box)) {
            listPresets(presets);
        }
    }
    showModel(model().describe());
    replan();
}

PresetBox* TestbedWindow::addPresetBox(const QString& caption, const char* name)
{
    auto* box = new PresetBox(this);
    box->setObjectName(name);
    listPresets(box);
    addField(caption, box);
    connect(box, &QComboBox::currentIndexChanged, this, &TestbedWindow::replan);
    return box;
}

void TestbedWindow::listPresets(PresetBox* box) const
{
    const Setup& setup = session().document.setup();
    box->setPresets(setup.presets, setup.game->presets);
}

Scenario TestbedWindow::scenario() const
{
    return m_measures->applyTo(session().document.setup().scenario);
}

void TestbedWindow::replan()
{
    m_estimating.cancel();
    m_settling.start();
}

void TestbedWindow::finishWith(Report report)
{
    showResult(std::move(report));
    estimate();
}

void TestbedWindow::estimate()
{
    try {
        const Planner plan = planner();
        setOutdated(isRunning() || !isReportCurrent());
        m_estimating.start(
            [plan](const JobLink& link) {
                const Workload workload = plan();
                return workText(workload.runs,
                                likelySeconds(link.lab, workload.samples, workload.runs));
            },
            [this](const std::string& text) { setPlan(QString::fromStdString(text)); });
    } catch (const InputError& error) {
        setProblem(QString::fromUtf8(error.what()));
        setOutdated(true);
    }
}

} // namespace soundcheck
