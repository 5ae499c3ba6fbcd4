#include "app/session/live_goals.h"

#include "model/base/error.h"

namespace soundcheck {
namespace {

/// One at a time, so that a goal which this model cannot judge does not hide the others.
std::vector<GoalLine> linesFor(const Lab& lab, GoalRequest request, const KnobValues& knobs)
{
    std::vector<GoalLine> lines;
    for (const Goal& goal : std::exchange(request.goals, {})) {
        GoalLine& line = lines.emplace_back(GoalLine{shownName(goal, *request.model)});
        try {
            request.choosesModels ? planOnQuickest(goal, request.model->game(), request.inPlay)
                                  : planGoal(goal, *request.model);
            request.goals = {goal};
            line.verdict = judgeGoals(lab, request, knobs).front();
        } catch (const InputError& error) {
            line.problem = error.what();
        }
    }
    return lines;
}

} // namespace

GoalRequest goalRequestFor(const Document& document)
{
    const Scenario& scenario = document.setup().scenario;
    const bool isUsual =
        scenario.precision || scenario.seeds == SeedPlan{document.model().describe().defaultSeeds};
    return {&document.model(),
            document.setup().goals,
            scenario.overrides,
            isUsual ? std::nullopt : std::optional(scenario.seeds),
            knobsInPlay(document.game(), std::span(&document.selectedPreset(), 1),
                        {.overrides = scenario.overrides}),
            document.setup().ripens()};
}

std::string shownName(const Goal& goal, const Model& inUse)
{
    try {
        return planGoal(goal, inUse).goal.name;
    } catch (const InputError&) {
        return goal.name.empty() ? "A goal on " + goal.runs.metric : goal.name;
    }
}

LiveGoals::LiveGoals(Document& document, Results& results, JobBoard& board, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_results(results),
      m_job(board, tr("Judging the goals"))
{
    connect(&document, &Document::changed, this, &LiveGoals::follow);
    connect(&document, &Document::replaced, this, &LiveGoals::follow);
    connect(&document, &Document::selectionChanged, this, &LiveGoals::follow);
    connect(&results, &Results::stateChanged, this, &LiveGoals::follow);
    connect(&m_job, &Job::failed, this, [this](const QString& message) {
        for (GoalLine& line : m_lines) {
            line = {line.name, {}, message.toStdString()};
        }
        m_stale = false;
        emit changed();
    });
}

void LiveGoals::follow()
{
    const GoalRequest request = goalRequestFor(m_document);
    Inputs inputs{request.model, request.goals, m_document.selectedPreset().knobs,
                  request.overrides, request.seeds};
    if (inputs != m_inputs) {
        // A verdict points to its model, which may go with its game.
        if (inputs.goals != m_inputs.goals || inputs.model != m_inputs.model) {
            m_lines.clear();
            for (const Goal& goal : inputs.goals) {
                m_lines.push_back({shownName(goal, *request.model)});
            }
        }
        m_inputs = std::move(inputs);
        m_job.cancel();
        m_stale = !m_lines.empty();
        emit changed();
    }
    if (m_stale && m_results.isFinal() && !m_job.isRunning()) {
        judge();
    }
}

void LiveGoals::judge()
{
    m_job.start([request = goalRequestFor(m_document), knobs = m_inputs.knobs](
                    const JobLink& link) { return linesFor(link.lab, request, knobs); },
                [this](std::vector<GoalLine> lines) {
                    m_lines = std::move(lines);
                    m_stale = false;
                    emit changed();
                });
}

} // namespace soundcheck
