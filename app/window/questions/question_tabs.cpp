#include "app/window/questions/question_tabs.h"

#include "app/session/setup_edits.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/questions/run_filter.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lab/model_choice.h"
#include "model/report/questions/blame_report.h"
#include "views/questions/causes_pane.h"
#include "views/questions/pacing_pane.h"

#include <fmt/format.h>

#include <ranges>

namespace soundcheck {
namespace {

constexpr int questionRestMs = 250;
/// With fewer, a wave could be said to drag only if it did in every run.
constexpr int fewestSeedsForClaims = 24;
constexpr int seedsForKinds = 24;

bool showsEvents(const Session& session)
{
    const auto hasEvents = [](const RunDetail& detail) {
        return detail.events && detail.events->size() > 0;
    };
    const auto anyHas = [&](const Outcome& outcome) {
        return std::ranges::any_of(outcome.batch->details, hasEvents);
    };
    const ComparisonPtr& results = session.results.comparison();
    // Results that came from a file have no events, whatever the game gives.
    const auto isUnknown = [](const Outcome& outcome) {
        return outcome.batch->failures.empty() && !outcome.batch->details.empty() &&
               !outcome.batch->details.front().events;
    };
    return !session.document.model().describe().events.empty() ||
           (results && (std::ranges::any_of(std::views::join(results->outcomes), anyHas) ||
                        isUnknown(results->outcomes.front().front())));
}

/// The designer's subject if these types allow it, and otherwise the usual one.
BlameSubject subjectAmong(const std::vector<EventType>& types, const BlameSubject& wanted)
{
    try {
        checkBlame(wanted, {.events = types, .listsEvents = true});
        return wanted.events.empty() ? usualBlame(types) : wanted;
    } catch (const InputError&) {
        return usualBlame(types);
    }
}

} // namespace

QuestionTabs::QuestionTabs(Session& session, RunFilter* filter, QWidget* parent)
    : QObject(parent),
      m_session(session),
      m_filter(filter),
      m_pacingPane(new PacingPane(parent)),
      m_causesPane(new CausesPane(parent)),
      m_job(session.board, tr("Looking into the runs"))
{
    m_rest.setSingleShot(true);
    m_rest.setInterval(questionRestMs);
    connect(&m_rest, &QTimer::timeout, this, &QuestionTabs::ask);
    connectChooser(m_pacingPane->chooser());
    connectChooser(m_causesPane->chooser());
    connectPacing();
    connectCauses();

    Document* document = &session.document;
    connect(document, &Document::changed, this, &QuestionTabs::refresh);
    connect(document, &Document::gestureFinished, this, &QuestionTabs::refresh);
    connect(document, &Document::selectionChanged, this, [this] {
        refresh();
        if (m_blame && !m_causesPane->isStale()) {
            showBlame();
        }
    });
    connect(document, &Document::replaced, this, [this] {
        m_chosen = {};
        m_playtests.clear();
        m_pacingAsked = m_causesAsked = std::nullopt;
        refresh();
    });
    connect(filter, &RunFilter::whereChanged, this, &QuestionTabs::refresh);
    connect(&session.board, &JobBoard::changed, this, &QuestionTabs::showProgress);
    const auto halt = [this](const QString& reason) {
        (m_shown == m_pacingPane ? m_pacingAsked : m_causesAsked).reset();
        m_shown->showProblem(reason);
    };
    connect(&m_job, &Job::failed, this, halt);
    connect(&m_job, &Job::stopped, this,
            [halt] { halt(tr("Stopped. Open this tab again to run it.")); });
}

bool QuestionTabs::hasPacing() const
{
    return hasCauses() || !m_session.document.model().describe().series.empty();
}

bool QuestionTabs::hasCauses() const
{
    return showsEvents(m_session);
}

RunChoice QuestionTabs::choice() const
{
    const Setup& setup = m_session.document.setup();
    const Game& game = *setup.game;
    const Model* chosen = game.findModel(m_chosen.model);
    const ModelDescription& model = (chosen != nullptr ? *chosen
                                     : setup.ripens()  ? *game.authority
                                                       : setup.model())
                                        .describe();
    RunChoice full{model.id, {}, m_chosen.seeds};
    if (!model.players.empty()) {
        const std::vector<std::string>& compared = setup.scenario.players;
        const std::string usual = compared.empty() ? model.showcasePlayer : compared.back();
        full.player = standInFor(m_chosen.player.empty() ? usual : m_chosen.player, model).id;
    }
    if (full.seeds == 0) {
        const bool isInUse = model.id == setup.scenario.model && !setup.scenario.precision;
        full.seeds = std::min(isInUse ? setup.scenario.seeds.size() : model.defaultSeeds,
                              Batch::runsWithDetail);
        full.seeds = model.confirms && full.seeds == model.defaultSeeds
                         ? std::max(full.seeds, fewestSeedsForClaims)
                         : full.seeds;
    }
    return full;
}

Inquiry QuestionTabs::inquiry() const
{
    const Setup& setup = m_session.document.setup();
    const RunChoice runs = choice();
    Question question = questionFor(setup);
    question.model = &setup.measured().model(runs.model);
    Scenario& scenario = question.scenario;
    scenario.model = runs.model;
    scenario.players.assign(runs.player.empty() ? 0 : 1, runs.player);
    if (m_chosen.seeds > 0 || !scenario.seeds.areNamed()) {
        scenario.seeds = {runs.seeds, {}, scenario.seeds.first};
    }
    scenario.precision.reset();
    scenario.metric.clear();
    scenario.gapBase.clear();
    return {std::move(question), m_filter->where()};
}

void QuestionTabs::connectChooser(RunChooser* chooser)
{
    connect(chooser, &RunChooser::modelChosen, this, [this](const std::string& id) {
        m_chosen = {id, m_chosen.player};
        refresh();
    });
    connect(chooser, &RunChooser::playerChosen, this, [this](const std::string& id) {
        m_chosen.player = id;
        refresh();
    });
    connect(chooser, &RunChooser::seedsChosen, this, [this](int seeds) {
        m_chosen.seeds = seeds;
        refresh();
    });
}

void QuestionTabs::connectPacing()
{
    Document& document = m_session.document;
    connect(m_pacingPane, &PacingPane::knobEdited, this,
            [&document](const std::string& id, const KnobValue& value, int gesture) {
                document.setKnob(document.selected(), id, value, gesture);
            });
    connect(m_pacingPane, &PacingPane::gestureFinished, &document, &Document::finishGesture);
    connect(m_pacingPane, &PacingPane::playtestRequested, this, &QuestionTabs::choosePlaytests);
    connect(m_pacingPane, &PacingPane::waveClicked, this, [this](int track, int wave) {
        if (const std::vector<PacedWave>& waves = m_pacing->tracks[track].waves;
            wave < std::ssize(waves)) {
            watch(m_pacing->coverage, track, waves[wave].typicalRun, waves[wave].typicalTime,
                  "A typical instance of " + wavesInWords(*m_pacing, wave, wave));
        }
    });
    connect(m_pacingPane, &QuestionPane::reportRequested, this, [this] {
        emit reportReady(pacingReport(*m_pacing, overlaysOf(m_playtestRuns, *m_pacing)));
    });
}

void QuestionTabs::connectCauses()
{
    connect(m_causesPane, &CausesPane::subjectChosen, this, [this](const BlameSubject& subject) {
        m_subject = subject;
        m_causesAsked.reset();
        ask();
    });
    connect(m_causesPane, &CausesPane::worstSeedsRequested, this, &QuestionTabs::showWorstSeeds);
    connect(m_causesPane, &CausesPane::barClicked, this, [this](int track, int row) {
        constexpr double secondsOfLeadUp = 3;
        const BlameRow& blamed = m_blame->rows.at(row);
        if (const auto& example = blamed.figures.at(track).example) {
            watch(m_blame->coverage, track, example->first,
                  std::max(0.0, example->second - secondsOfLeadUp),
                  fmt::format("{} ({}) at {}", m_blame->label, blamed.value,
                              clockTime(example->second)));
        }
    });
    connect(m_causesPane, &QuestionPane::reportRequested, this,
            [this] { emit reportReady(blameReport(*m_blame)); });
}

void QuestionTabs::setShown(const QWidget* pane)
{
    if (m_job.isRunning()) {
        (m_shown == m_pacingPane ? m_pacingAsked : m_causesAsked).reset();
        m_job.cancel();
    }
    m_shown = pane == m_pacingPane   ? static_cast<QuestionPane*>(m_pacingPane)
              : pane == m_causesPane ? m_causesPane
                                     : nullptr;
    refresh();
    ask();
}

void QuestionTabs::refresh()
{
    if (m_shown == nullptr) {
        return;
    }
    const Document& document = m_session.document;
    m_shown->chooser()->setChoice(document.game().descriptions(), choice());
    m_pacingPane->setPresets(document.setup().presets, document.selected());
    if (std::optional<Inquiry>& asked = m_shown == m_pacingPane ? m_pacingAsked : m_causesAsked;
        asked != inquiry()) {
        asked.reset();
        m_job.cancel();
        m_shown->showWaiting(tr("Waiting for your hand to rest…"));
        m_rest.start();
    }
}

void QuestionTabs::ask()
{
    if (m_shown == nullptr || (m_shown == m_pacingPane ? m_pacingAsked : m_causesAsked)) {
        return;
    }
    const Inquiry asked = inquiry();
    // The axis that a curve is being drawn on must not move under the hand.
    if (m_session.document.isMidGesture() && m_shown == m_pacingPane &&
        m_pacingPane->underMouse()) {
        return;
    }
    m_rest.stop();
    m_shown->showWaiting(tr("Playing the runs…"));
    m_shown == m_pacingPane ? askPacing(asked) : askCauses(asked);
}

void QuestionTabs::askPacing(const Inquiry& asked)
{
    m_pacingAsked = asked;
    m_job.start(
        [asked, paths = m_playtests](const JobLink& link) {
            const ModelDescription& model = asked.question.model->describe();
            std::vector<RunResult> playtests;
            for (const std::string& path : paths) {
                std::ranges::move(model.game->ability<PlaytestLogs>()->read(path, model),
                                  std::back_inserter(playtests));
            }
            return std::pair(std::make_shared<const Pacing>(measurePacing(
                                 link.lab, {.inquiry = asked, .withEveryChoice = true})),
                             playtests);
        },
        [this](auto answer) {
            std::tie(m_pacing, m_playtestRuns) = std::move(answer);
            showPacing();
        });
}

void QuestionTabs::askCauses(const Inquiry& asked)
{
    m_causesAsked = asked;
    const ModelDescription& listed = asked.question.model->describe();
    if (listed.listsEvents) {
        m_causesPane->setSubject(listed.events, subjectAmong(listed.events, m_subject));
    }
    m_job.start(
        [asked, wanted = m_subject](const JobLink& link) {
            const ModelDescription seen =
                withEventsSeen(link.lab, *asked.question.model,
                               planInquiry(asked, limits::seedsForEvents), seedsForKinds);
            if (seen.events.empty()) {
                throw InputError(fmt::format(
                    "The {} gives no events. Add them to its runs' answers.", seen.name));
            }
            return std::pair(std::make_shared<const Blame>(
                                 measureBlame(link.lab, asked, subjectAmong(seen.events, wanted))),
                             seen.events);
        },
        [this](const auto& answer) {
            m_blame = answer.first;
            m_causesPane->setSubject(answer.second, m_blame->subject);
            showBlame();
        });
}

void QuestionTabs::showPacing()
{
    m_pacingPane->setPacing(m_pacing, overlaysOf(m_playtestRuns, *m_pacing));
}

void QuestionTabs::showBlame()
{
    const int selected = m_session.document.selectedPreset().id;
    m_causesPane->setBlame(m_blame, findById(m_blame->coverage.plan.presets, selected).value_or(0));
}

void QuestionTabs::showProgress()
{
    if (m_shown != nullptr && m_job.isRunning() && m_shown->isStale() &&
        m_job.progress().total > 0) {
        m_shown->showWaiting(m_job.progressText());
    }
}

/// Choosing none takes them away.
void QuestionTabs::choosePlaytests()
{
    const ModelDescription& model = m_session.document.model().describe();
    std::vector<std::string> paths;
    for (const QString& path :
         askForFilesToOpen(m_pacingPane->window(), tr("Lay playtest logs over the pacing"),
                           tr("Logs (*.json *.jsonl *.gz);;All files (*)"), true)) {
        paths.push_back(path.toStdString());
    }
    if (model.game->ability<PlaytestLogs>() != nullptr && paths != m_playtests) {
        m_playtests = std::move(paths);
        m_pacingAsked.reset();
        ask();
    }
}

void QuestionTabs::showWorstSeeds()
{
    Question question = inquiry().question;
    const ModelDescription& model = question.model->describe();
    const std::string& headline = m_session.document.setup().scenario.metric;
    question.scenario.metric = model.findMetric(headline) ? headline : "";
    question.scenario.seeds = {std::max(usualSeedsForWorst(model), question.scenario.seeds.size())};
    question.presets = {m_session.document.selectedPreset()};
    emit reportWanted(tr("What the worst seeds share"), [question](const Lab& lab) {
        return worstSeedsReport(findWorstSeeds(lab, question));
    });
}

void QuestionTabs::watch(const Coverage& coverage, int track, int run, double time,
                         const std::string& what)
{
    const ModelDescription& model = coverage.plan.model;
    if (!model.hasFrames || !model.deterministic) {
        return;
    }
    const Preset& preset = coverage.plan.presets[coverage.presetOf(track)];
    const WatchedRun watched{preset.name, preset.colour, coverage.specOf(track, run), preset.id};
    m_session.watcher.showRun(watched, coverage.plan.players[coverage.playerOf(track)].id,
                              fmt::format("{}: seed {} of {} on the {}.", what, watched.spec.seed,
                                          preset.name, model.name),
                              time);
    emit runOpened();
}

} // namespace soundcheck
