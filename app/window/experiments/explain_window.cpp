#include "app/window/experiments/explain_window.h"

#include "model/files/presets/preset_file.h"
#include "model/report/experiments/experiment_reports.h"
#include "views/experiments/subject_form.h"

#include <algorithm>

namespace soundcheck {

ExplainWindow::ExplainWindow(Session& session, QWidget* parent)
    : TestbedWindow(session, tr("Explain a difference"),
                    tr("Choose two presets, and press Run.\n\nEach knob in which they differ gets "
                       "its share of the difference, and the shares add up to it."),
                    parent),
      m_baseline(addPresetBox(tr("From"), "explainBaseline")),
      m_candidate(addPresetBox(tr("To"), "explainCandidate"))
{
    setObjectName("explainWindow");
    addField({}, measures());
    m_baseline->choose(session.document.baseline());
    m_candidate->choose(session.document.candidate());
    followDocument();
}

void ExplainWindow::explain(const Preset& baseline, const Preset& candidate, int metric)
{
    m_baseline->choose(baseline);
    m_candidate->choose(candidate);
    measures()->setMetric(metric);
    if (!isSlow(model().describe())) {
        run();
    }
}

void ExplainWindow::showModel(const ModelDescription& model)
{
    const Scenario& scenario = session().document.setup().scenario;
    measures()->setModel(model, scenario.players,
                         std::min(scenario.seeds.size(), model.defaultSeeds));
}

ExplainRequest ExplainWindow::request() const
{
    const Question question{&model(), {m_baseline->preset(), m_candidate->preset()}, scenario()};
    return {question, measures()->chosenMetric()};
}

TestbedWindow::Planner ExplainWindow::planner() const
{
    return [asked = request()] { return planExplanation(asked).workload(); };
}

bool ExplainWindow::isReportCurrent() const
{
    return request() == m_explained;
}

void ExplainWindow::start()
{
    const ExplainRequest asked = request();
    launch(
        [asked](const JobLink& link) {
            return explainReport(runExplanation(link.lab, planExplanation(asked)));
        },
        [this, asked](Report report) {
            m_explained = asked;
            finishWith(std::move(report));
        });
}

} // namespace soundcheck
