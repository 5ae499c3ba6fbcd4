#include "app/window/scorecard_tab.h"

#include "app/session/setup_edits.h"
#include "app/session/workspace_report.h"
#include "app/window/decision_menus.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/goals/goal_edits.h"
#include "app/window/questions/measure_commands.h"
#include "app/window/report_windows.h"
#include "model/base/lists.h"
#include "model/base/text.h"
#include "views/measures/metric_menu.h"
#include "views/parts/small_parts.h"
#include "views/scorecard/scorecard_pane.h"

#include <QMenu>

namespace soundcheck {

ScorecardTab::ScorecardTab(Session& session, QWidget* parent)
    : QObject(parent),
      m_session(session),
      m_pane(new ScorecardPane(parent)),
      m_job(session.board, tr("Filling the scorecard"))
{
    Document* document = &session.document;
    connect(m_pane, &ScorecardPane::knobEdited, this,
            [document](int presetId, const std::string& id, const KnobValue& value) {
                if (const auto preset = findById(document->setup().presets, presetId)) {
                    document->setKnob(*preset, id, value);
                }
            });
    connect(m_pane, &ScorecardPane::presetChosen, this, [document](int presetId) {
        document->select(
            findById(document->setup().presets, presetId).value_or(document->selected()));
    });
    connect(
        m_pane, &ScorecardPane::goalWanted, this,
        [this, document](std::optional<int> goal) { editGoal(*document, goal, m_pane->window()); },
        Qt::QueuedConnection);
    connect(m_pane, &ScorecardPane::reportReady, this,
            [this](const Report& report) { showReport(report, m_pane->window()); });
    connect(m_pane, &ScorecardPane::presetMenuWanted, this, [this](QMenu* menu, int presetId) {
        fillDecisionMenu(menu, m_session, presetId, m_pane->window());
    });
    connect(m_pane, &ScorecardPane::parkedMenuWanted, this,
            [document](QMenu* menu) { fillParkedMenu(menu, *document); });
    connect(m_pane, &ScorecardPane::rowMenuWanted, this, &ScorecardTab::fillRowMenu);
    connect(m_pane, &ScorecardPane::newMeasureMenuWanted, this, &ScorecardTab::fillNewMeasureMenu);

    connect(document, &Document::aboutToBeReplaced, this, [this] {
        m_job.cancel();
        m_card.reset();
        m_isOfInputs = false;
        m_inputs = {};
    });
    const auto halt = [this](const QString& reason) {
        m_standstill = reason;
        showCard();
    };
    connect(&m_job, &Job::failed, this, halt);
    connect(&m_job, &Job::stopped, this, [halt] { halt(tr("Stopped. F5 fills it in again.")); });
}

void ScorecardTab::refresh()
{
    const Setup& setup = m_session.document.setup();
    m_pane->setSetup(setup, questionFor(setup).presets);

    const ScorecardRequest request = scorecardRequestFor(setup);
    const Confirmation* ripened = m_session.ripener.confirmation();
    Inputs inputs{m_session.results.isFinal() ? m_session.results.comparison() : nullptr,
                  ripened != nullptr && ripened->runs && ripened->runs->final
                      ? ripened->looks.back()
                      : nullptr,
                  request.goals, request.measures, request.choosesModels};
    inputs.isForecast = !inputs.ripened && m_session.ripener.isRunning();
    if (inputs != m_inputs) {
        m_inputs = std::move(inputs);
        m_isOfInputs = false;
        m_standstill.clear();
        m_job.cancel();
        if (m_inputs.quick) {
            score();
        }
    }
    showCard();
}

void ScorecardTab::score()
{
    const std::optional<Confirmation> confirmation =
        m_inputs.ripened ? std::optional(*m_session.ripener.confirmation()) : std::nullopt;
    const auto accept = [this](const Scorecard& card) {
        m_card = std::make_shared<const Scorecard>(card);
        m_isOfInputs = true;
        showCard();
    };
    m_job.start(
        [inputs = m_inputs, confirmation, accept](const JobLink& link) {
            const auto post = [&](const Scorecard& card) {
                link.post([accept, card] { accept(card); });
            };
            return scorecardOf(
                link.lab, *inputs.quick, confirmation ? &*confirmation : nullptr,
                {inputs.goals, inputs.measures, inputs.choosesModels, inputs.isForecast, post});
        },
        accept);
}

void ScorecardTab::showCard()
{
    QString status = m_standstill.isEmpty() ? m_session.results.standstill() : m_standstill;
    if (status.isEmpty() && m_session.ripener.isRunning()) {
        status = (m_inputs.ripened ? "" : tr("This is a forecast. ")) + m_session.ripener.status();
    }
    if (status.isEmpty() && m_isOfInputs && m_card->isAddingSeeds) {
        status = tr("Adding seeds for the goals that are unclear.");
    }
    m_pane->setCard(m_card, !m_isOfInputs,
                    status.isEmpty() && !m_isOfInputs ? tr("Working it out…") : status);
}

void ScorecardTab::editMeasures(const std::function<void(std::vector<ScoredMeasure>&)>& change)
{
    const ComparisonPtr comparison = m_session.results.comparison();
    m_session.document.edit(tr("Change the scorecard"), [&](Setup& setup) {
        if (setup.scored.empty() && comparison) {
            setup.scored = usualMeasures(*comparison);
        }
        change(setup.scored);
    });
}

void ScorecardTab::fillRowMenu(QMenu* menu, int row)
{
    Document* document = &m_session.document;
    if (!m_isOfInputs) {
        return;
    }
    const std::optional<ScoredMeasure> measure = m_card->rows.at(row).measure;
    if (!measure) {
        addMenuAction(menu, "editScoredGoal", tr("E&dit the goal…"), {},
                      [this, document, row] { editGoal(*document, row, m_pane->window()); });
        addMenuAction(menu, "removeScoredGoal", tr("&Remove the goal"), {},
                      [document, goal = m_inputs.goals.at(row)] {
                          document->edit(tr("Remove a goal"),
                                         [&](Setup& setup) { std::erase(setup.goals, goal); });
                      });
        return;
    }
    for (const Better better : {Better::Higher, Better::Lower}) {
        addChoice(menu, better == Better::Higher ? "Higher is better" : "Lower is better",
                  m_card->rows[row].better == better, [this, old = *measure, better] {
                      ScoredMeasure changed = old;
                      changed.better = better;
                      editMeasures(
                          [&](auto& measures) { std::ranges::replace(measures, old, changed); });
                  });
    }
    addMenuAction(menu, "removeScoredMeasure", tr("&Remove the row"), {}, [this, old = *measure] {
        editMeasures([&](auto& measures) { std::erase(measures, old); });
    })->setEnabled(std::ssize(m_card->rows) > m_card->goalCount + 1);
}

/// Those of the model that has the last word, which has the most to offer.
void ScorecardTab::fillNewMeasureMenu(QMenu* menu)
{
    const Setup& setup = m_session.document.setup();
    const ModelDescription& model =
        (setup.ripens() ? *setup.measured().authority : setup.model()).describe();
    const auto add = [this](const ScoredMeasure& measure) {
        editMeasures([&](auto& measures) { addOnce(measures, measure); });
    };
    for (const Player& player : model.players.empty() ? std::vector<Player>(1) : model.players) {
        QMenu* list = player.id.empty() ? menu
                                        : menu->addMenu(withoutMnemonic(
                                              tr("For %1").arg(QString::fromStdString(player.id))));
        if (!player.id.empty() && player.id != model.players.front().id) {
            const std::string headline =
                model.metrics[model.findMetric(setup.scenario.metric).value_or(0)].id;
            addChoice(list, "Skill gap", false,
                      [add, headline, id = player.id] { add({headline, id, true}); });
        }
        addMetricChoices(list, model.metrics, {},
                         [add, id = player.id](const std::string& metric) { add({metric, id}); });
    }
    menu->addSeparator();
    addMenuAction(menu, "writeScoredMeasure", tr("&Write a new measure…"), {},
                  [this] { addMeasure(m_session, {}, m_pane->window()); });
}

} // namespace soundcheck
