#include "app/window/pane_wiring.h"

#include "app/session/file_edits.h"
#include "app/session/setup_edits.h"
#include "app/window/charted_runs.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/experiments/rescue_window.h"
#include "app/window/experiments_menu.h"
#include "app/window/job_tab.h"
#include "app/window/questions/measure_commands.h"
#include "app/window/questions/question_tabs.h"
#include "app/window/questions/run_filter.h"
#include "app/window/report_windows.h"
#include "app/window/run_story.h"
#include "app/window/scorecard_tab.h"
#include "app/window/version_source.h"
#include "model/api/game.h"
#include "views/bookmarks/bookmark_pane.h"
#include "views/history/history_pane.h"
#include "views/knobs/knob_matrix.h"
#include "views/panes/models_pane.h"
#include "views/panes/overview_pane.h"
#include "views/panes/pane_deck.h"
#include "views/panes/skill_spread_pane.h"
#include "views/panes/table_pane.h"
#include "views/panes/this_run_pane.h"
#include "views/panes/versions_pane.h"
#include "views/parts/small_parts.h"
#include "views/questions/causes_pane.h"
#include "views/questions/pacing_pane.h"
#include "views/run/event_list.h"
#include "views/run/inspector.h"
#include "views/run/run_viewer.h"
#include "views/scorecard/scorecard_pane.h"

#include <QBoxLayout>
#include <QTabWidget>

#include <algorithm>
#include <fmt/format.h>

namespace soundcheck {
namespace {

/// A tab's experiment runs many batches, so it does not follow the scenario into huge seed counts.
constexpr int mostExperimentSeeds = 1000;

Question experimentRequest(const Setup& setup)
{
    Question request = questionFor(setup);
    SeedPlan& seeds = request.scenario.seeds;
    seeds.count =
        std::min(seeds.count, request.scenario.precision ? request.model->describe().defaultSeeds
                                                         : mostExperimentSeeds);
    request.scenario.precision.reset();
    return request;
}

/// The watched run's place in the comparison, as (player, run). The run is -1 if it has none.
std::pair<int, int> placeOfWatched(const Watcher& watcher, const Comparison& comparison)
{
    const int player = watcher.playerIndex(comparison);
    const SeedPlan& seeds = comparison.outcomes[player].front().batch->seeds;
    for (int run = 0; run < seeds.size(); ++run) {
        if (seeds.at(run) == watcher.seed()) {
            return {player, run};
        }
    }
    return {player, -1};
}

} // namespace

QStringList PaneWiring::tabTitles()
{
    return {tr("Scorecard"), tr("Overview"), tr("Pacing"),  tr("Causes"),
            tr("This run"),  tr("Skill"),    tr("Versions")};
}

PaneWiring::PaneWiring(Session& session, RunViewer* viewer, PaneDeck* deck)
    : QObject(deck),
      m_session(session),
      m_viewer(viewer),
      m_deck(deck),
      m_filter(new RunFilter(session, deck)),
      m_charted(new ChartedRuns(session, deck))
{

    addOverview();
    addScorecard();
    addTable();
    addMatrix();
    addModels();
    addHistory();
    addQuestions();
    for (const auto add : {&PaneWiring::addThisRun, &PaneWiring::addInspector,
                           &PaneWiring::addEvents, &PaneWiring::addBookmarks}) {
        (this->*add)();
        m_entries.back().isOffered = hasMaps;
    }
    addExperiments();

    Document* document = &session.document;
    connect(document, &Document::changed, this, [this] { invalidate(FromSetup); });
    connect(document, &Document::replaced, this, [this] {
        invalidate(FromSetup);
        invalidate(FromCharted);
    });
    connect(document, &Document::historyChanged, this, [this] { invalidate(FromHistory); });
    connect(&session.results, &Results::comparisonChanged, this,
            [this] { invalidate(FromResults); });
    connect(m_charted, &ChartedRuns::runsChanged, this, [this] { invalidate(FromCharted); });
    connect(m_filter, &RunFilter::whereChanged, this, [this] { invalidate(FromCharted); });
    connect(m_filter, &RunFilter::runsChosen, this, [this] { invalidate(FromCharted); });
    connect(&session.results, &Results::comparisonChanged, this, &PaneWiring::offerTabs);
    deck->addToCorner(m_filter);
    deck->addToCorner(m_charted);
    connect(deck->tabs(), &QTabWidget::currentChanged, this, &PaneWiring::followTab);
    connect(&session.watcher, &Watcher::cleared, this, [this] { invalidate(FromRuns); });
    connect(&session.watcher, &Watcher::runsChanged, this, [this] { invalidate(FromRuns); });

    followGame(*document, this, [this](const Game&) { offerTabs(); });
    connect(document, &Document::replaced, this, &PaneWiring::offerTabs);
}

void PaneWiring::offerTabs()
{
    for (int index = 0; index < m_deck->tabs()->count(); ++index) {
        const auto& isOffered = m_entries[index].isOffered;
        m_deck->setOffered(index, !isOffered || isOffered(m_session.document.game()));
    }
}

void PaneWiring::followTab(int page)
{
    const bool isCharted = (m_entries.at(page).sources & FromCharted) != 0;
    const bool hasOwnModel = m_deck->tabOf(page) == InPacing || m_deck->tabOf(page) == InCauses;
    m_charted->setChoiceOffered(
        isCharted, !hasOwnModel && qobject_cast<ScorecardPane*>(m_entries[page].pane) == nullptr);
    m_filter->setVisible(isCharted || hasOwnModel);
    m_questions->setShown(m_entries[page].pane);
}

template <typename PaneType>
bool PaneWiring::showCharted(PaneType* pane)
{
    const ComparisonPtr& comparison = m_charted->comparison();
    const auto selection = m_filter->selectionOf(comparison);
    if (comparison && !m_filter->where().empty() && !selection) {
        m_filter->problem().isEmpty() ? pane->setStale(true)
                                      : pane->showMessage(m_filter->problem());
        return false;
    }
    pane->setComparison(comparison, selection);
    pane->setStale(m_charted->isStale());
    return comparison != nullptr;
}

void PaneWiring::addTab(QWidget* widget, Place place, const QString& title, const QString& tip,
                        int sources, std::function<void()> refresh)
{
    m_entries.push_back({widget, sources});
    m_deck->addPane(widget, place, title, tip, std::move(refresh));
}

void PaneWiring::invalidate(Source source)
{
    for (const Tab& tab : m_entries) {
        if ((tab.sources & source) != 0) {
            m_deck->markOutdated(tab.pane);
        }
    }
    m_deck->refreshSoon();
}

void PaneWiring::followStaleness(Pane* pane)
{
    connect(&m_session.results, &Results::stateChanged, pane, [this, pane] {
        if (m_session.results.isStale()) {
            pane->setStale(true);
        }
    });
}

void PaneWiring::addOverview()
{
    auto* pane = new OverviewPane(m_deck);
    addTab(pane, InOverview, tr("Overview"), tr("How the runs spread, over all the seeds"),
           FromResults | FromRuns | FromCharted, [this, pane] {
               if (showCharted(pane)) {
                   const Comparison& comparison = *m_charted->comparison();
                   const auto [player, run] = placeOfWatched(m_session.watcher, comparison);
                   const int selected = m_session.document.selectedPreset().id;
                   pane->setWatched(player, findById(comparison.presets, selected).value_or(0),
                                    run);
               }
           });
    connect(pane, &OverviewPane::filterBrushed, m_filter, &RunFilter::setWhere);
    followStaleness(pane);
    connect(m_viewer, &RunViewer::timeChanged, pane, &OverviewPane::setTime);
    connect(pane, &OverviewPane::timeClicked, m_viewer, &RunViewer::setTime);
    connect(pane, &OverviewPane::runClicked, this, &PaneWiring::watchChartedRun);
    connect(pane, &OverviewPane::runClicked, this, &PaneWiring::runClicked);
}

void PaneWiring::addQuestions()
{
    m_questions = new QuestionTabs(m_session, m_filter, m_deck);
    addTab(m_questions->pacingPane(), InPacing, tr("Pacing"),
           tr("Where do runs drag or spike, and where are they decided?"), 0, [] {});
    m_entries.back().isOffered = [this](const Game&) { return m_questions->hasPacing(); };
    addTab(m_questions->causesPane(), InCauses, tr("Causes"),
           tr("What is to blame, over all the seeds?"), 0, [] {});
    m_entries.back().isOffered = [this](const Game&) { return m_questions->hasCauses(); };
    connect(m_questions, &QuestionTabs::runOpened, this, &PaneWiring::mapsWanted);
    connect(m_questions, &QuestionTabs::reportReady, this,
            [this](const Report& report) { showReport(report, m_deck->window()); });
    connect(m_questions, &QuestionTabs::reportWanted, this,
            [this](const QString& title, const std::function<Report(const Lab&)>& make) {
                showReport(m_session, title, m_deck->window(), make);
            });
}

void PaneWiring::watchChartedRun(int player, int preset, int run)
{
    if (!m_charted->showsVerdict()) {
        m_session.watcher.watchRun(player, preset, run);
        return;
    }
    const Comparison& comparison = *m_charted->comparison();
    const Outcome& outcome = comparison.outcomes[player][preset];
    const Preset& played = comparison.presets[preset];
    WatchedRun watched{played.name, played.colour, outcome.spec, played.id};
    watched.spec.seed = outcome.batch->seeds.at(run);
    m_session.watcher.showRun(watched, comparison.players[player].id,
                              fmt::format("Seed {} of {} on the {}.", watched.spec.seed,
                                          played.name, comparison.model.name));
}

void PaneWiring::showThisRun()
{
    m_deck->tabs()->setCurrentWidget(m_thisRun);
}

void PaneWiring::addThisRun()
{
    auto* pane = new ThisRunPane(m_deck);
    m_thisRun = pane;
    addTab(pane, InThisRun, tr("This run"), tr("The runs on the maps, as they go"),
           FromRuns | FromResults, [this, pane] { showRunStory(*pane, m_session); });
    connect(pane, &ThisRunPane::rescueRequested, this,
            [this] { showRescue(m_session, m_deck->window()); });
    connect(m_viewer, &RunViewer::seedPickRequested, pane, [this](SeedPick pick) {
        // Whoever asks for the worst seed wants to know how bad it is, and why.
        if (pick == SeedPick::Worst) {
            showThisRun();
        }
    });
    connect(&m_session.watcher, &Watcher::openingChanged, pane,
            [this, pane] { pane->setStale(m_session.watcher.isStale()); });
    connect(m_viewer, &RunViewer::timeChanged, pane, &ThisRunPane::setTime);
    connect(pane, &ThisRunPane::timeClicked, m_viewer, &RunViewer::setTime);
}

template <typename PaneType, typename Measure, typename Result>
void PaneWiring::addExperiment(PaneType* pane, Place place, const QString& title,
                               const QString& tip, const Measure& measure,
                               void (PaneType::*show)(Result))
{
    addJobTab(pane, place, title, tip, [this, pane, measure, show](Job& job) {
        job.start(
            [measure,
             request = experimentRequest(m_session.document.setup())](const JobLink& link) {
                auto result = measure(link.lab, request);
                return std::make_shared<const decltype(result)>(std::move(result));
            },
            [pane, show](const auto& result) { (pane->*show)(result); });
    });
}

JobTab* PaneWiring::addJobTab(Pane* pane, Place place, const QString& title, const QString& tip,
                              const std::function<void(Job&)>& start)
{
    auto* tab = new JobTab(m_session, m_deck, pane, title, start);
    addTab(pane, place, title, tip, FromResults, [tab] { tab->refresh(); });
    return tab;
}

void PaneWiring::addExperiments()
{
    addExperiment(
        new SkillSpreadPane(m_deck), InSkill, tr("Skill spread"),
        tr("Does twice the skill last twice as long?"),
        [](const Lab& lab, const Question& request) { return measureSkillSpread(lab, request); },
        &SkillSpreadPane::setSpread);
    m_entries.back().isOffered = [](const Game& game) {
        return game.models.front()->describe().skillDial.has_value();
    };

    auto* versions = new VersionsPane(m_deck);
    addVersions(versions);
    m_entries.back().isOffered = [this](const Game& game) {
        return game.versionCount > 0 ||
               (game.ability<GitVersions>() != nullptr && m_session.document.setup().versionSource);
    };
    connect(versions, &VersionsPane::stepChosen, this,
            [this](const Preset& before, const Preset& after, int metric) {
                explainStep(m_session, before, after, metric, m_deck->window());
            });
    connect(versions, &VersionsPane::scenarioRequested, this, [this](const Scenario& scenario) {
        m_session.document.edit(tr("Set up the published scenario"),
                                [&](Setup& setup) { setup.scenario = scenario; });
    });
}

void PaneWiring::addModels()
{
    addExperiment(
        new ModelsPane(m_deck), InScorecard, tr("Models"),
        tr("The same comparison under each model"),
        [](const Lab& lab, const Question& request) {
            return measureModelAgreement(lab, request, request.model->game().models);
        },
        &ModelsPane::setAgreement);
    m_entries.back().isOffered = [](const Game& game) { return game.models.size() > 1; };
}

void PaneWiring::addVersions(VersionsPane* pane)
{
    Document& document = m_session.document;
    m_versions = pane;
    m_versionsJob = addJobTab(
        pane, InVersions, tr("Versions"), tr("The rule versions side by side, with your presets"),
        [&document, pane](Job& job) {
            startVersions(job, document.setup(), experimentRequest(document.setup()), pane);
        });
    // Neither changes the comparison, whose results are what brings the tab up to date.
    connect(&document, &Document::changed, pane, [this, &document, pane](const Setup& before) {
        const Setup& now = document.setup();
        if (now.versionSource != before.versionSource ||
            (now.versionSource && now.goals != before.goals)) {
            m_versionsJob->outdate();
            pane->setStale(true);
            offerTabs();
        }
    });
    connect(pane, &VersionsPane::sourceRequested, this, &PaneWiring::chooseVersionSource);
    connect(pane, &VersionsPane::reportRequested, this,
            [this](const Report& report) { showReport(report, m_deck->window()); });
}

void PaneWiring::chooseVersionSource()
{
    if (askForVersionSource(m_session.document, m_deck->window())) {
        // The same repository may have new commits.
        m_versionsJob->outdate();
        m_deck->tabs()->setCurrentWidget(m_versions);
        m_deck->refreshSoon();
    }
}

void PaneWiring::addScorecard()
{
    auto* tab = new ScorecardTab(m_session, m_deck);
    addTab(tab->pane(), InScorecard, tr("Candidates"), tr("Which candidate meets the goals?"),
           FromSetup | FromResults, [tab] { tab->refresh(); });
    const auto outdate = [this, tab] {
        m_deck->markOutdated(tab->pane());
        m_deck->refreshSoon();
    };
    connect(&m_session.results, &Results::stateChanged, this, outdate);
    connect(&m_session.ripener, &Ripener::changed, this, outdate);
}

void PaneWiring::addTable()
{
    auto* pane = new TablePane(m_deck);
    addTab(pane, InScorecard, tr("Table"), tr("Every metric, with its difference and verdict"),
           FromResults | FromCharted, [this, pane] { showCharted(pane); });
    followStaleness(pane);
}

void PaneWiring::addMatrix()
{
    auto* matrix = new KnobMatrix(m_deck);
    addTab(matrix, InScorecard, tr("Knobs"),
           tr("The knobs in which the presets differ, to edit in place"), FromSetup,
           [this, matrix] {
               const Setup& setup = m_session.document.setup();
               matrix->setModel(m_session.document.model().describe(), setup.ripens());
               matrix->setPresets(setup.presets, setup.baseline);
               matrix->setScenario(setup.scenario);
           });
    connect(matrix, &KnobMatrix::knobEdited, this,
            [this](int preset, const std::string& id, const KnobValue& value) {
                m_session.document.setKnob(preset, id, value);
                invalidate(FromSetup);
            });
    connect(matrix, &KnobMatrix::pasted, this,
            [&document = m_session.document](const std::vector<SheetColumn>& columns, int first) {
                document.edit(tr("Paste knobs"),
                              [&](Setup& setup) { pasteColumns(setup, columns, first); });
            });
}

void PaneWiring::addInspector()
{
    auto* inspector = new Inspector(m_deck);
    addTab(inspector, InThisRun, tr("Inspector"),
           tr("How the run went, or whatever you click on a map"), FromRuns,
           [this, inspector] { inspector->setRuns(m_session.watcher.runs()); });
    connect(m_viewer, &RunViewer::momentShown, inspector, &Inspector::setTime);
    connect(inspector, &Inspector::timeRequested, m_viewer, &RunViewer::setTime);
    connect(m_viewer, &RunViewer::subjectSelected, this,
            [this, inspector](int run, std::optional<Subject> subject) {
                if (subject) {
                    m_deck->tabs()->setCurrentWidget(inspector);
                }
                inspector->setSubject(run, subject);
            });
}

void PaneWiring::addEvents()
{
    auto* events = new EventList(m_deck);
    addTab(events, InThisRun, tr("Events"), tr("All that happens in the runs on the maps"),
           FromRuns, [this, events] { events->setRuns(m_session.watcher.runs()); });
    connect(m_viewer, &RunViewer::timeChanged, events, &EventList::setTime);
    connect(events, &EventList::timeRequested, m_viewer, &RunViewer::setTime);
    connect(events, &EventList::measureRequested, this, [this](const OwnMeasure& suggestion) {
        addMeasure(m_session, suggestion, m_deck->window());
    });
}

void PaneWiring::addBookmarks()
{
    auto* pane = new BookmarkPane(m_deck);
    Document& document = m_session.document;
    addTab(pane, InThisRun, tr("Bookmarks"), tr("Moments that you have kept"), FromSetup,
           [&document, pane] { pane->setBookmarks(document.setup().bookmarks); });
    connect(pane, &BookmarkPane::openRequested, this, [this, &document](int index) {
        m_session.watcher.showBookmark(document.setup().bookmarks[index]);
    });
    connect(pane, &BookmarkPane::editRequested, this, [this, &document](int index) {
        const QString old = QString::fromStdString(document.setup().bookmarks[index].note);
        if (const auto note = askForLine(m_deck, tr("Bookmark"), tr("Note"), old)) {
            document.edit(tr("Edit a bookmark"),
                          [&](Setup& setup) { setup.bookmarks[index].note = note->toStdString(); });
        }
    });
    connect(pane, &BookmarkPane::removeRequested, this, [&document](int index) {
        document.edit(tr("Remove a bookmark"), [index](Setup& setup) {
            setup.bookmarks.erase(setup.bookmarks.begin() + index);
        });
    });
}

void PaneWiring::addHistory()
{
    auto* pane = new HistoryPane(m_deck);
    addTab(pane, InScorecard, tr("History"), tr("Each settled edit, with its result"), FromHistory,
           [this, pane] {
               pane->setModels(m_session.document.setup().measured().descriptions());
               pane->setEntries(m_session.document.history());
           });
    connect(pane, &HistoryPane::restoreRequested, &m_session.history, &HistoryKeeper::restore);
    connect(pane, &HistoryPane::comparisonRequested, this, [this, pane](int entry) {
        if (const std::optional<HistoryEntry> today = m_session.history.todaysOf(entry)) {
            showReport(pane->besideToday(entry, *today), m_deck->window());
        } else {
            showProblem(pane,
                        tr("Today's result is not in yet. Try again once the verdict shows."));
        }
    });
    connect(pane, &HistoryPane::presetRequested, &m_session.history, &HistoryKeeper::makePreset);
}

} // namespace soundcheck
