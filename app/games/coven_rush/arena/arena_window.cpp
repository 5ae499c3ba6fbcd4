#include "app/games/coven_rush/arena/arena_window.h"

#include "app/games/coven_rush/arena/preset_choice.h"
#include "app/games/coven_rush/arena/saved_arenas.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/dialogs/typing.h"
#include "app/window/report_windows.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/arena/fight_report.h"
#include "model/games/coven_rush/arena/worth.h"
#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/studies/arena/matchup_study.h"
#include "views/games/coven_rush/arena/arena_panes.h"
#include "views/games/coven_rush/arena/setup_editor.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"
#include "views/run/run_viewer.h"
#include "views/verdict/verdict_banner.h"

#include <QAction>
#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>
#include <QSpinBox>
#include <QSplitter>
#include <QTabWidget>

namespace soundcheck {
namespace {

constexpr QSize roomySize(1440, 900);
constexpr int sideWidth = 360;
constexpr int mostSeeds = 100'000;

QFrame* cardHolding(QWidget* content)
{
    auto* card = new QFrame;
    card->setProperty("card", true);
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins({});
    layout->addWidget(content);
    return card;
}

} // namespace

ArenaWindow::ArenaWindow(Session& session, QWidget* parent)
    : QDialog(parent, Qt::Window),
      m_session(session),
      m_runs(session.board),
      m_saved(new SavedArenas(session.document, this)),
      m_editor(new SetupEditor(this)),
      m_first(new PresetChoice(session.document, PresetChoice::Usual::Baseline, this)),
      m_second(new PresetChoice(session.document, PresetChoice::Usual::Candidate, this)),
      m_seeds(new QSpinBox(this)),
      m_tabs(new QTabWidget(this)),
      m_banner(new VerdictBanner(this)),
      m_viewer(new RunViewer(this)),
      m_fights(new FightsPane(this)),
      m_matchups(new MatchupPane(this)),
      m_remark(plainLabel({}, this)),
      m_activity(new QLabel(this)),
      m_stop(new QPushButton(tr("Stop"), this)),
      m_report(new QPushButton(tr("&Report…"), this))
{
    setObjectName("arenaWindow");
    setWindowTitle(tr("Arena"));
    resizeWithinScreen(*this, roomySize);
    m_tabs->setObjectName("arenaTabs");
    m_tabs->addTab(makeFightPage(), tr("&Fight"));
    m_tabs->addTab(cardHolding(m_matchups), tr("S&urprises"));
    auto* right = new QVBoxLayout;
    right->addWidget(m_tabs, 1);
    right->addLayout(makeStatusRow());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 6, 6, 6);
    row->addWidget(makeSidePanel());
    row->addLayout(right, 1);
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setAutoDefault(false); // Enter belongs to the field that has the focus.
    }

    addUndoKeys(*this, session.document.undoStack());
    new QShortcut(QKeySequence::Refresh, this, this, [this] {
        finishTyping();
        refresh();
    });
    connectInputs();
    connectResults();
    m_saved->chooseFirst();
    m_viewer->setFocus(); // The fight is playing, and Space should pause it.
}

QWidget* ArenaWindow::makeSidePanel()
{
    m_first->setObjectName("firstPreset");
    m_second->setObjectName("secondPreset");
    m_seeds->setObjectName("arenaSeeds");
    m_seeds->setRange(1, mostSeeds);
    m_seeds->setValue(arena::defaultSeeds);
    m_seeds->setKeyboardTracking(false);
    auto* rules = new QFormLayout;
    rules->setVerticalSpacing(4);
    rules->addRow(tr("&Preset"), m_first);
    rules->addRow(tr("&Beside"), m_second);
    rules->addRow(tr("S&eeds"), m_seeds);

    auto* page = new QWidget;
    auto* fields = new QVBoxLayout(page);
    fields->setContentsMargins({});
    fields->addWidget(m_editor);
    fields->addStretch();
    auto* panel = new QFrame(this);
    QScrollArea* scroller = rowScroller(panel);
    scroller->setWidget(page);

    panel->setProperty("card", true);
    panel->setFixedWidth(sideWidth);
    auto* column = new QVBoxLayout(panel);
    column->addWidget(m_saved);
    column->addWidget(scroller, 1);
    column->addLayout(rules);
    return panel;
}

QWidget* ArenaWindow::makeFightPage()
{
    m_viewer->setBackground(&JobBoard::inBackground);

    m_viewer->setPlayers({}, {});
    m_viewer->setSpeed(1);
    m_viewer->setModel(arena::arenaModel(m_session.document.game()).describe());
    m_viewer->setPlaceholder(tr("Staging the fight…"));
    auto* split = new QSplitter(Qt::Vertical);
    split->setChildrenCollapsible(false);
    split->addWidget(m_viewer);
    split->addWidget(cardHolding(m_fights));
    split->setStretchFactor(0, 1);
    split->setSizes({height(), height() / 4});

    auto* page = new QWidget;
    page->addActions(m_viewer->menuActions());
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 4, 0, 0);
    column->setSpacing(5);
    column->addWidget(m_banner);
    column->addWidget(split, 1);
    return page;
}

QLayout* ArenaWindow::makeStatusRow()
{
    m_remark->setObjectName("arenaRemark");
    m_remark->setWordWrap(false);
    m_remark->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setTone(m_remark, "muted");
    setTone(m_activity, "muted");
    m_stop->setObjectName("stopArena");
    m_report->setObjectName("arenaReport");
    auto* row = new QHBoxLayout;
    row->addWidget(m_remark, 1);
    row->addWidget(m_activity);
    row->addWidget(m_stop);
    row->addWidget(m_report);
    return row;
}

void ArenaWindow::connectInputs()
{
    connect(m_saved, &SavedArenas::chosen, this, [this](const ArenaSetup& setup) {
        m_editor->setSetup(setup);
        m_playsOnArrival = true;
        m_tabs->setCurrentIndex(0);
        refresh();
    });
    connect(m_editor, &SetupEditor::edited, this, [this] {
        m_saved->setDraft(m_editor->setup());
        m_tabs->setCurrentIndex(0);
        refresh();
    });
    connect(m_matchups, &MatchupPane::fightChosen, m_saved, &SavedArenas::choose);
    connect(m_matchups, &MatchupPane::planChanged, this, &ArenaWindow::refresh);
    connect(m_first, &QComboBox::activated, this, &ArenaWindow::refresh);
    connect(m_second, &QComboBox::activated, this, &ArenaWindow::refresh);
    connect(m_seeds, &QSpinBox::valueChanged, this, &ArenaWindow::refresh);
    connect(m_tabs, &QTabWidget::currentChanged, this, &ArenaWindow::refresh);
    connect(m_banner, &VerdictBanner::seedsRequested, m_seeds, &QSpinBox::setValue);
    connect(m_banner, &VerdictBanner::rerunRequested, this, &ArenaWindow::refresh);
    connect(m_stop, &QPushButton::clicked, this,
            [this] { m_runs.busyJob() != nullptr ? m_runs.stop() : refresh(); });
    connect(m_report, &QPushButton::clicked, this, &ArenaWindow::openReport);

    const Document* document = &m_session.document;
    connect(document, &Document::changed, this, &ArenaWindow::followDocument);
    connect(document, &Document::replaced, this, &ArenaWindow::followDocument);
    connect(document, &Document::selectionChanged, this, &ArenaWindow::followDocument);

    connect(m_viewer, &RunViewer::seedRequested, this, &ArenaWindow::watchSeed);
    connect(m_viewer, &RunViewer::seedPickRequested, this, &ArenaWindow::watchPick);
    connect(m_viewer, &RunViewer::bookmarkRequested, this, &ArenaWindow::bookmark);
    connect(m_viewer, &RunViewer::remarked, m_remark, &QLabel::setText);
    connect(m_viewer, &RunViewer::timeChanged, m_fights, &FightsPane::setTime);
    connect(m_fights, &FightsPane::seedChosen, this, &ArenaWindow::watchSeed);
    connect(m_fights, &FightsPane::timeChosen, m_viewer, &RunViewer::setTime);
}

void ArenaWindow::connectResults()
{
    connect(&m_runs, &ArenaRuns::fightsOutdated, this, [this] {
        m_banner->setStale(true);
        m_fights->setStale(true);
    });
    connect(&m_runs, &ArenaRuns::fightsChanged, this, &ArenaWindow::showFights);
    connect(&m_runs, &ArenaRuns::fightsFailed, m_banner,
            [this](const QString& reason) { m_banner->setStale(true, reason); });
    connect(&m_runs, &ArenaRuns::runsOutdated, m_viewer, [this] { m_viewer->setStale(true); });
    connect(&m_runs, &ArenaRuns::runsOpened, this, &ArenaWindow::showRuns);
    connect(&m_runs, &ArenaRuns::runsFailed, m_viewer, [this](const QString& reason) {
        m_viewer->setRuns({});
        m_viewer->setPlaceholder(reason);
    });
    connect(&m_runs, &ArenaRuns::matchupsOutdated, m_matchups,
            [this] { m_matchups->setStale(true); });
    connect(&m_runs, &ArenaRuns::matchupsChanged, m_matchups, &MatchupPane::setMatchups);
    connect(&m_runs, &ArenaRuns::matchupsFailed, m_matchups, &MatchupPane::showProblem);
    // Queued, because a job that is being destroyed with this window leaves the board too.
    connect(&m_session.board, &JobBoard::changed, this, &ArenaWindow::showActivity,
            Qt::QueuedConnection);
}

void ArenaWindow::showEvent(QShowEvent* event)
{
    QDialog::showEvent(event);
    followDocument();
}

void ArenaWindow::hideEvent(QHideEvent* event)
{
    QDialog::hideEvent(event);
    m_viewer->setPlaying(false);
    m_runs.cancelFights();
    m_runs.cancelMatchups();
}

arena::FightRequest ArenaWindow::request() const
{
    const Scenario& scenario = m_session.document.setup().scenario;
    arena::FightRequest request{&m_session.document.game(),
                                m_saved->draft(),
                                {*m_first->preset()},
                                scenario.overrides,
                                {m_seeds->value()}};
    if (const auto second = m_second->preset();
        second && second->name != request.presets.front().name) {
        request.presets.push_back(*second);
    }
    return request;
}

void ArenaWindow::refresh()
{
    if (!isVisible()) {
        return;
    }
    arena::FightRequest wanted = request();
    const bool onFight = m_tabs->currentIndex() == 0;
    m_second->setEnabled(onFight);
    m_seeds->setEnabled(onFight);
    m_report->setEnabled(true);
    if (!onFight) {
        m_viewer->setPlaying(false);
        m_remark->clear();
        Preset& preset = wanted.presets.front();
        preset.knobs = overlaid(preset.knobs, wanted.overrides);
        m_runs.playMatchups(m_session.document.game(), preset, m_matchups->plan());
        return;
    }
    try {
        wanted.setup = arena::checked(wanted.setup);
    } catch (const InputError& error) {
        refuse(QString::fromUtf8(error.what()));
        return;
    }
    m_viewer->setSeed(m_seed, wanted.seeds);
    m_fights->setWatched(m_seed);
    m_runs.watch(wanted, m_seed);
    m_runs.fight(wanted);
}

void ArenaWindow::followDocument()
{
    if (isVisible()) {
        m_first->refresh();
        m_second->refresh();
        refresh();
    }
}

void ArenaWindow::refuse(const QString& reason)
{
    m_runs.cancelFights();
    m_report->setEnabled(false);
    m_banner->setStale(false);
    m_banner->setFinding({.headline = {{tr("This fight cannot be staged").toStdString()}}},
                         {reason.toStdString()});
    m_viewer->setRuns({});
    m_viewer->setPlaceholder(reason);
    m_fights->showMessage({});
}

void ArenaWindow::showFights()
{
    const arena::Fights& fights = *m_runs.fights();
    m_banner->setStale(false);
    m_banner->setFinding(arena::leadingFinding(fights), fights.comparison.warnings);
    m_fights->setFights(fights);
}

void ArenaWindow::showRuns(const std::vector<ShownRun>& runs)
{
    m_viewer->setRuns(runs);
    m_viewer->setStale(false);
    if (std::exchange(m_playsOnArrival, false)) {
        m_viewer->setTime(0);
        m_viewer->setPlaying(true);
    }
}

void ArenaWindow::showActivity()
{
    const Job* job = m_runs.busyJob();
    m_activity->setText(job == nullptr ? QString() : job->progressText());
    m_stop->setText(job == nullptr ? tr("Run again") : tr("Stop"));
    m_stop->setVisible(job != nullptr || m_runs.wasCutShort());
}

void ArenaWindow::watchSeed(Seed seed)
{
    m_seed = seed;
    refresh();
}

void ArenaWindow::watchPick(SeedPick pick)
{
    if (const std::shared_ptr<const arena::Fights> fights = m_runs.fights()) {
        watchSeed(pickSeed(fights->comparison, 0, fights->presetCount() - 1, pick));
    }
}

void ArenaWindow::bookmark(double seconds)
{
    Bookmark mark{.time = seconds, .framing = m_viewer->framing()};
    for (const ShownRun& shown : m_viewer->runs()) {
        mark.runs.push_back(shown.run);
    }
    const QString label =
        tr("A note on what happens at %1").arg(QString::fromStdString(clockTime(seconds, 1)));
    if (const auto note = askForLine(this, tr("Bookmark"), label, {})) {
        mark.note = note->toStdString();
        m_session.document.edit(tr("Add a bookmark"),
                                [&](Setup& setup) { setup.bookmarks.push_back(mark); });
        m_remark->setText(tr("Bookmarked. It is in the main window's Bookmarks tab."));
    }
}

void ArenaWindow::openReport()
{
    finishTyping();
    arena::FightRequest wanted = request();
    if (m_tabs->currentIndex() == 0) {
        showReport(m_session, tr("Arena report"), this, [wanted](const Lab& lab) {
            return arena::fullReport(arena::fight(lab, wanted), lab.stop);
        });
        return;
    }
    const arena::MatchupPlan plan = m_matchups->plan();
    const StudyRequest study{
        .game = wanted.game,
        .presets = {wanted.presets.front()},
        .overrides = wanted.overrides,
        .seeds = plan.seeds,
    };
    showReport(m_session, tr("Matchups"), this, [study, plan](const Lab& lab) {
        StudyRequest withLab = study;
        withLab.lab = lab;
        return matchupReport(withLab, plan);
    });
}

} // namespace soundcheck
