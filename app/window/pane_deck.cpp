#include "app/window/pane_deck.h"

#include "app/session/file_edits.h"
#include "app/session/setup_edits.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/experiments/rescue_window.h"
#include "app/window/experiments_menu.h"
#include "app/window/report_windows.h"
#include "app/window/run_story.h"
#include "app/window/version_source.h"
#include "model/api/game.h"
#include "views/bookmarks/bookmark_pane.h"
#include "views/history/history_pane.h"
#include "views/knobs/knob_matrix.h"
#include "views/panes/models_pane.h"
#include "views/panes/overview_pane.h"
#include "views/panes/skill_spread_pane.h"
#include "views/panes/table_pane.h"
#include "views/panes/this_run_pane.h"
#include "views/panes/versions_pane.h"
#include "views/parts/small_parts.h"
#include "views/run/event_list.h"
#include "views/run/inspector.h"
#include "views/run/run_viewer.h"

#include <QBoxLayout>
#include <QTabWidget>
#include <QTimer>

#include <algorithm>

namespace soundcheck {
namespace {

/// A tab's experiment runs many batches, so it does not follow the scenario into huge seed counts.
constexpr int mostExperimentSeeds = 1000;

ComparisonRequest experimentRequest(const Setup& setup)
{
    ComparisonRequest request = requestFor(setup);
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

PaneDeck::PaneDeck(Session& session, RunViewer* viewer, QWidget* parent)
    : QFrame(parent),
      m_session(session),
      m_viewer(viewer),
      m_tabs(new QTabWidget(this))
{
    setProperty("card", true);
    m_tabs->setObjectName("panes");
    m_tabs->setAccessibleName(tr("Charts and tables"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 2, 6, 4);
    column->addWidget(m_tabs);

    addOverview();
    addThisRun();
    m_entries.back().isOffered = hasMaps;

    addExperiments();
    addTable();
    addMatrix();
    addInspector();
    m_entries.back().isOffered = hasMaps;

    addEvents();
    m_entries.back().isOffered = hasMaps;

    addBookmarks();
    m_entries.back().isOffered = hasMaps;

    addHistory();

    Document* document = &session.document;
    connect(document, &Document::changed, this, [this] { invalidate(FromSetup); });
    connect(document, &Document::replaced, this, [this] { invalidate(FromSetup); });
    connect(document, &Document::historyChanged, this, [this] { invalidate(FromHistory); });
    connect(&session.results, &Results::comparisonChanged, this,
            [this] { invalidate(FromResults); });
    connect(&session.watcher, &Watcher::cleared, this, [this] { invalidate(FromRuns); });
    connect(&session.watcher, &Watcher::runsChanged, this, [this] { invalidate(FromRuns); });
    connect(m_tabs, &QTabWidget::currentChanged, this, &PaneDeck::refreshCurrent);
    followGame(*document, this, [this](const Game& game) {
        for (int index = 0; index < m_tabs->count(); ++index) {
            const auto& isOffered = m_entries[index].isOffered;
            m_tabs->setTabVisible(index, !isOffered || isOffered(game));
        }
    });
}

void PaneDeck::addTab(QWidget* widget, const QString& title, const QString& tip, int sources,
                      std::function<void()> refresh)
{
    m_entries.push_back({sources, std::move(refresh)});
    m_tabs->setTabToolTip(m_tabs->addTab(widget, title), plainToolTip(tip));
}

void PaneDeck::invalidate(Source source)
{
    for (Tab& tab : m_entries) {
        tab.outdated = tab.outdated || (tab.sources & source) != 0;
    }
    // Several sources often change together, and the verdict should not wait for a chart.
    if (!std::exchange(m_refreshPending, true)) {
        QTimer::singleShot(0, this, &PaneDeck::refreshCurrent);
    }
}

void PaneDeck::refreshCurrent()
{
    m_refreshPending = false;
    Tab& tab = m_entries[m_tabs->currentIndex()];
    if (std::exchange(tab.outdated, false)) {
        tab.refresh();
    }
}

void PaneDeck::followStaleness(Pane* pane)
{
    connect(&m_session.results, &Results::stateChanged, pane, [this, pane] {
        if (m_session.results.isStale()) {
            pane->setStale(true);
        }
    });
}

void PaneDeck::addOverview()
{
    auto* pane = new OverviewPane(this);
    const auto shown = std::make_shared<ComparisonPtr>();
    addTab(
        pane, tr("Overview"), tr("How the runs spread, over all the seeds"), FromResults | FromRuns,
        [this, pane, shown] {
            const ComparisonPtr& comparison = m_session.results.comparison();
            if (!comparison) {
                return;
            }
            if (std::exchange(*shown, comparison) != comparison) {
                pane->setComparison(comparison);
            }
            const auto [player, run] = placeOfWatched(m_session.watcher, *comparison);
            pane->setWatched(
                player,
                findById(comparison->presets, m_session.document.selectedPreset().id).value_or(0),
                run);
            pane->setStale(m_session.results.isStale());
        });
    followStaleness(pane);
    connect(m_viewer, &RunViewer::timeChanged, pane, &OverviewPane::setTime);
    connect(pane, &OverviewPane::timeClicked, m_viewer, &RunViewer::setTime);
    connect(pane, &OverviewPane::runClicked, &m_session.watcher, &Watcher::watchRun);
    connect(pane, &OverviewPane::runClicked, this, &PaneDeck::runClicked);
}

void PaneDeck::showThisRun()
{
    m_tabs->setCurrentIndex(m_thisRunTab);
}

void PaneDeck::addThisRun()
{
    auto* pane = new ThisRunPane(this);
    m_thisRunTab = m_tabs->count();
    addTab(pane, tr("This run"), tr("The runs on the maps, as they go"), FromRuns | FromResults,
           [this, pane] { showRunStory(*pane, m_session); });
    connect(pane, &ThisRunPane::rescueRequested, this, [this] { showRescue(m_session, window()); });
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
void PaneDeck::addExperiment(PaneType* pane, const QString& title, const QString& tip,
                             const Measure& measure, void (PaneType::*show)(Result))
{
    addJobTab(pane, title, tip, [this, pane, measure, show](Job& job) {
        job.start(
            [measure,
             request = experimentRequest(m_session.document.setup())](const JobLink& link) {
                auto result = measure(link.lab, request);
                return std::make_shared<const decltype(result)>(std::move(result));
            },
            [pane, show](const auto& result) { (pane->*show)(result); });
    });
}

void PaneDeck::addJobTab(Pane* pane, const QString& title, const QString& tip,
                         const std::function<void(Job&)>& start)
{
    auto* job = new Job(m_session.board, title, pane);
    const std::size_t index = m_entries.size();
    connect(pane, &Pane::offerAccepted, job, [this, job, start, index] {
        m_entries[index].asked = true;
        start(*job);
    });
    addTab(pane, title, tip, FromResults, [this, pane, job, title, start, index] {
        const Results& results = m_session.results;
        if (m_session.document.model().describe().confirms) {
            // The comparison's own figures may still be filling in while this runs.
            if (job->isRunning()) {
                m_entries[index].outdated = true;
            } else if (m_entries[index].asked) {
                start(*job); // Its runs are in the cache, and only the presets' names can be new.
            } else {
                pane->showOffer(
                    tr("On the full rules this can take minutes, so it waits until you ask."),
                    tr("Run “%1”").arg(title));
            }
        } else if (results.isFinal() || !results.standstill().isEmpty()) {
            start(*job);
        }
    });
    const auto giveWay = [this, job, index] {
        m_entries[index].outdated = m_entries[index].outdated || job->isRunning();
        job->cancel();
    };
    connect(&m_session.results, &Results::outdated, job, giveWay);
    connect(m_tabs, &QTabWidget::currentChanged, job, [pane, giveWay, this] {
        // Long work that was asked for goes on while other tabs are looked at.
        if (m_tabs->currentWidget() != pane && !m_session.document.model().describe().confirms) {
            giveWay();
        }
    });
    connect(&m_session.results, &Results::outdated, pane, [this, pane, index] {
        m_entries[index].asked = false;
        pane->setStale(true);
    });
    connect(&m_session.board, &JobBoard::changed, pane, [this, pane, job] {
        if (job->isRunning() && m_session.document.model().describe().confirms &&
            job->progress().total > 0) {
            pane->showMessage(job->progressText());
        }
    });
    connect(job, &Job::failed, pane, [this, pane, index](const QString& message) {
        m_entries[index].asked = false;
        pane->showMessage(message);
    });
    connect(job, &Job::stopped, pane, [this, pane, index] {
        m_entries[index].outdated = true;
        m_entries[index].asked = false;
        pane->showMessage(tr("Stopped. Open this tab again to run it."));
    });
}

void PaneDeck::addExperiments()
{
    addExperiment(
        new SkillSpreadPane(this), tr("Skill spread"),
        tr("Does twice the skill last twice as long?"),
        [](const Lab& lab, const ComparisonRequest& request) {
            return measureSkillSpread(lab, {request.model, request.presets, request.scenario});
        },
        &SkillSpreadPane::setSpread);
    m_entries.back().isOffered = [](const Game& game) {
        return game.models.front()->describe().skillDial.has_value();
    };

    auto* versions = new VersionsPane(this);
    addVersions(versions);
    m_entries.back().isOffered = [](const Game& game) { return game.versionCount > 0; };
    connect(versions, &VersionsPane::stepChosen, this,
            [this](const Preset& before, const Preset& after, int metric) {
                explainStep(m_session, before, after, metric, window());
            });
    connect(versions, &VersionsPane::scenarioRequested, this, [this](const Scenario& scenario) {
        m_session.document.edit(tr("Set up the published scenario"),
                                [&](Setup& setup) { setup.scenario = scenario; });
    });

    addExperiment(
        new ModelsPane(this), tr("Models"), tr("The same comparison under each model"),
        [](const Lab& lab, const ComparisonRequest& request) {
            return measureModelAgreement(
                lab, {request.model->game().models, request.presets, request.scenario});
        },
        &ModelsPane::setAgreement);
    m_entries.back().isOffered = [](const Game& game) { return game.models.size() > 1; };
}

void PaneDeck::addVersions(VersionsPane* pane)
{
    Document& document = m_session.document;
    m_versionsTab = m_tabs->count();
    addJobTab(pane, tr("Versions"), tr("The rule versions side by side, with your presets"),
              [&document, pane](Job& job) {
                  startVersions(job, document.setup(), experimentRequest(document.setup()), pane);
              });
    // Neither changes the comparison, whose results are what brings the tab up to date.
    connect(&document, &Document::changed, pane, [this, &document, pane](const Setup& before) {
        const Setup& now = document.setup();
        if (now.versionSource != before.versionSource ||
            (now.versionSource && now.goals != before.goals)) {
            m_entries[m_versionsTab].outdated = true;
            m_entries[m_versionsTab].asked = false;
            pane->setStale(true);
        }
    });
    connect(pane, &VersionsPane::sourceRequested, this, &PaneDeck::chooseVersionSource);
    connect(pane, &VersionsPane::reportRequested, this,
            [this](const Report& report) { showReport(report, window()); });
}

void PaneDeck::chooseVersionSource()
{
    if (askForVersionSource(m_session.document, window())) {
        // The same repository may have new commits.
        m_entries[m_versionsTab].outdated = true;
        m_entries[m_versionsTab].asked = false;
        m_tabs->setCurrentIndex(m_versionsTab);
        refreshCurrent();
    }
}

void PaneDeck::addTable()
{
    auto* pane = new TablePane(this);
    addTab(pane, tr("Table"), tr("Every metric, with its difference and verdict"), FromResults,
           [this, pane] {
               pane->setComparison(m_session.results.comparison());
               pane->setStale(m_session.results.isStale());
           });
    followStaleness(pane);
}

void PaneDeck::addMatrix()
{
    auto* matrix = new KnobMatrix(this);
    addTab(matrix, tr("Knobs"), tr("The knobs in which the presets differ, to edit in place"),
           FromSetup, [this, matrix] {
               const Setup& setup = m_session.document.setup();
               matrix->setModel(m_session.document.model().describe());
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

void PaneDeck::addInspector()
{
    auto* inspector = new Inspector(this);
    addTab(inspector, tr("Inspector"), tr("How the run went, or whatever you click on a map"),
           FromRuns, [this, inspector] { inspector->setRuns(m_session.watcher.runs()); });
    connect(m_viewer, &RunViewer::momentShown, inspector, &Inspector::setTime);
    connect(inspector, &Inspector::timeRequested, m_viewer, &RunViewer::setTime);
    connect(m_viewer, &RunViewer::subjectSelected, this,
            [this, inspector](int run, std::optional<Subject> subject) {
                if (subject) {
                    m_tabs->setCurrentWidget(inspector);
                }
                inspector->setSubject(run, subject);
            });
}

void PaneDeck::addEvents()
{
    auto* events = new EventList(this);
    addTab(events, tr("Events"), tr("All that happens in the runs on the maps"), FromRuns,
           [this, events] { events->setRuns(m_session.watcher.runs()); });
    connect(m_viewer, &RunViewer::timeChanged, events, &EventList::setTime);
    connect(events, &EventList::timeRequested, m_viewer, &RunViewer::setTime);
}

void PaneDeck::addBookmarks()
{
    auto* pane = new BookmarkPane(this);
    Document& document = m_session.document;
    addTab(pane, tr("Bookmarks"), tr("Moments that you have kept"), FromSetup,
           [&document, pane] { pane->setBookmarks(document.setup().bookmarks); });
    connect(pane, &BookmarkPane::openRequested, this, [this, &document](int index) {
        m_session.watcher.showBookmark(document.setup().bookmarks[index]);
    });
    connect(pane, &BookmarkPane::editRequested, this, [this, &document](int index) {
        const QString old = QString::fromStdString(document.setup().bookmarks[index].note);
        if (const auto note = askForLine(this, tr("Bookmark"), tr("Note"), old)) {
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

void PaneDeck::addHistory()
{
    auto* pane = new HistoryPane(this);
    addTab(pane, tr("History"), tr("Each settled edit, with its result"), FromHistory,
           [this, pane] {
               pane->setModels(m_session.document.game().descriptions());
               pane->setEntries(m_session.document.history());
           });
    connect(pane, &HistoryPane::restoreRequested, &m_session.history, &HistoryKeeper::restore);
    connect(pane, &HistoryPane::presetRequested, &m_session.history, &HistoryKeeper::makePreset);
}

} // namespace soundcheck
