#include "app/window/experiments/rank_window.h"

#include "app/window/experiments/sweep_window.h"
#include "model/files/presets/preset_file.h"
#include "model/report/experiments/experiment_reports.h"
#include "views/experiments/range_list.h"
#include "views/experiments/subject_form.h"
#include "views/parts/small_parts.h"

#include <QSpinBox>

namespace soundcheck {

RankWindow::RankWindow(Session& session, QWidget* parent)
    : TestbedWindow(session, tr("Rank the knobs"),
                    tr("Press Run to find which knobs matter most, for the length of a run and for "
                       "the skill gap.\n\nEvery game rule is moved a little each way, unless you "
                       "name the knobs to rank.\nClick a bar to sweep its knob."),
                    parent),
      m_preset(addPresetBox(tr("Preset"), "experimentPreset")),
      m_ranges(new RangeList(RangeList::Kind::Interval, this)),
      m_span(addEffort(tr("Move rules by"), "rankSpan", &RankEffort::spanPercent,
                       tr("How far each rule goes each way from the preset's value.")))
{
    setObjectName("rankWindow");
    m_span->setPrefix("± ");
    m_span->setSuffix("%");
    addEffort(tr("Trajectories"), "rankTrajectories", &RankEffort::trajectories,
              tr("How many times each knob is tried, with the others at different values."));
    addEffort(tr("Leaders"), "rankLeaders", &RankEffort::leaders,
              tr("How many of the knobs that matter most get Sobol indices."));
    addEffort(tr("Sobol samples"), "rankSamples", &RankEffort::samples,
              tr("Four times as many halve the intervals of the indices."));
    addField(tr("Knobs: every game rule, or only these"), m_ranges);
    addField({}, measures());
    m_preset->choose(session.document.selectedPreset());
    followDocument();

    connect(m_ranges, &RangeList::changed, this, &RankWindow::followRanges);
    connect(this, &ReportDialog::chartClicked, this,
            [this](const Chart& /*chart*/, int /*series*/, qint64 tag) { sweepFactor(tag); });
}

QSpinBox* RankWindow::addEffort(const QString& caption, const char* name, int RankEffort::* member,
                                const QString& help)
{
    QSpinBox* box = measures()->addCount(caption, name, effortLimits.first.*member,
                                         effortLimits.second.*member);
    box->setToolTip(plainToolTip(help));
    m_efforts.emplace_back(box, member);
    return box;
}

void RankWindow::showModel(const ModelDescription& model)
{
    m_ranges->setModel(model);
    measures()->setModel(model, gapPlayers(model), usualRankSeeds(model, {}));
    if (m_effortModel != &model) {
        m_effortModel = &model;
        for (const auto& [box, member] : m_efforts) {
            box->setValue(usualEffort(model, {}).*member);
        }
    }
    followRanges();
}

void RankWindow::followRanges()
{
    m_span->setEnabled(m_ranges->isEmpty());
    // A few named knobs are moved one at a time, which takes other numbers than groups do.
    const ModelDescription& about = model().describe();
    const std::vector<KnobRange> named(m_ranges->isEmpty() ? 0 : 1);
    if (const bool inGroups = ranksInGroups(about, named);
        std::exchange(m_isInGroups, inGroups) != inGroups) {
        measures()->setSeeds(usualRankSeeds(about, named));
        for (const auto& [box, member] : m_efforts) {
            box->setValue(usualEffort(about, named).*member);
        }
    }
    measures()->setPlayersLocked(m_ranges->variesThePlayerOf(model().describe()));
    replan();
}

RankRequest RankWindow::request() const
{
    const Question question{&model(), {m_preset->preset()}, scenario()};
    RankRequest asked{question, m_ranges->ranges(), measures()->chosenMetric()};
    for (const auto& [box, member] : m_efforts) {
        asked.effort.*member = box->value();
    }
    return asked;
}

TestbedWindow::Planner RankWindow::planner() const
{
    return [asked = request()] { return planRanking(asked).workload(); };
}

bool RankWindow::isReportCurrent() const
{
    return request() == m_ranked;
}

void RankWindow::start()
{
    m_ranges->commit();
    const RankRequest asked = request();
    launch(
        [asked](const JobLink& link) {
            const Ranking ranking = runRanking(link.lab, planRanking(asked));
            return std::pair(ranking.factors, rankReport(ranking));
        },
        [this, asked](auto result) {
            m_ranked = asked;
            m_factors = std::move(result.first);
            finishWith(std::move(result.second));
        });
}

void RankWindow::sweepFactor(qint64 factor)
{
    if (factor >= 0 && m_ranked.question.model == &model()) {
        auto* window = new SweepWindow(session(), parentWidget());
        window->show();
        window->sweep(m_ranked.question.presets.front(), m_factors[factor].range);
    }
}

} // namespace soundcheck
