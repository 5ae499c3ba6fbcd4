#include "app/window/main_window.h"

#include "app/session/setup_edits.h"
#include "app/window/dialogs/doors.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/dialogs/typing.h"
#include "app/window/experiments_menu.h"
#include "app/window/goals/goal_edits.h"
#include "app/window/goals/goal_windows.h"
#include "app/window/help/first_hints.h"
#include "app/window/help/help_commands.h"
#include "app/window/layout_keeper.h"
#include "app/window/menus.h"
#include "app/window/moment_commands.h"
#include "app/window/pane_wiring.h"
#include "app/window/preset_commands.h"
#include "app/window/questions/measure_commands.h"
#include "app/window/report_windows.h"
#include "app/window/run_card.h"
#include "app/window/sheet_opener.h"
#include "app/window/status_strip.h"
#include "app/window/store_action.h"
#include "app/window/tables/table_window.h"
#include "app/window/verdict_card.h"
#include "app/window/viewpoint_keeper.h"
#include "app/window/workspace_commands.h"
#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/lists.h"
#include "model/files/presets/preset_sheet.h"
#include "model/lab/surveys/rule_history.h"
#include "views/bar/preset_bar.h"
#include "views/bar/scenario_bar.h"
#include "views/help/glossary.h"
#include "views/knobs/knob_panel.h"
#include "views/knobs/scenario_dialog.h"
#include "views/panes/pane_deck.h"
#include "views/parts/keyboard_focus.h"
#include "views/parts/tool_window.h"
#include "views/run/run_viewer.h"
#include "views/timeline/timeline.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QSplitter>
#include <QTimer>

#include <QDate>
#include <algorithm>

namespace soundcheck {
namespace {

constexpr int cardSpacing = 8;
constexpr int leastMapsAndTabsHeight = 360;
/// With less of the window's width than this for each preset, the scenario's captions make room.
constexpr int widthPerPreset = 300;

QSplitter* splitterOf(Qt::Orientation orientation, QWidget* first, QWidget* second)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(cardSpacing);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    return splitter;
}

/// Presets that are named at launch take the place of the sample candidate. Returns those that are
/// still to open, since the baseline is there already.
QStringList makeRoomFor(QStringList names, Document& document)
{
    const Game& game = document.game();
    const auto isPreset = [&](const QString& name) {
        return game.findPreset(name.toStdString()) != nullptr ||
               kindOfFile(name.toStdString()) == FileKind::Preset;
    };
    const std::vector<Preset>& presets = document.setup().presets;
    if (presets.size() == 2 && document.undoStack().count() == 0 &&
        presets[1].name == game.openingCandidate.name &&
        presets[1].knobs == game.openingCandidate.knobs) {
        names.removeOne(QString::fromStdString(presets[0].name));
        if (std::ranges::any_of(names, isPreset)) {
            Workspace fresh = document.workspace();
            removePreset(fresh.setup, 1);
            fresh.selected = 0;
            document.replace(fresh);
        }
    }
    return names;
}

} // namespace

MainWindow::MainWindow(Session& session, const Program& program)
    : m_session(session),
      m_program(program),
      m_presetBar(new PresetBar(this)),
      m_scenarioBar(new ScenarioBar(session.document.game().descriptions(), this)),
      m_knobs(new KnobPanel(this)),
      m_banner(new VerdictCard(session, this)),
      m_runs(new RunCard(session, this)),
      m_deck(new PaneDeck(PaneWiring::tabTitles(), this)),
      m_panes(new PaneWiring(session, m_runs->viewer(), m_deck)),
      m_status(new StatusStrip(session, this)),

      m_hints(new FirstHints(this))
{
    session.results.rerun();
    new FocusShower(this);
    endTypingOnClickOutside(m_knobs, m_runs->viewer());
    setAcceptDrops(true);
    setStatusBar(m_status);
    addExtensions();
    layOut();
    makeMenus();
    connectKnobs();
    connectScenario();
    keepViewpoint(session, m_runs->viewer(), m_deck->tabs());
    connectHints();

    Document* document = &session.document;
    connect(document, &Document::changed, this, [this] {
        m_refusal.clear();
        showWarnings();
    });
    connect(document, &Document::changed, this, &MainWindow::showSetup);
    connect(document, &Document::replaced, this, &MainWindow::showSetup);
    connect(document, &Document::selectionChanged, this, &MainWindow::showSetup);
    connect(document, &Document::refused, this, &MainWindow::showRefusal);
    connect(&session.watcher, &Watcher::refused, this, &MainWindow::showRefusal);
    connect(m_runs, &RunCard::remarked, m_status, &StatusStrip::remark);
    followGame(*document, this, [this](const Game& game) {
        useTermsOf(game, this);
        m_runs->setHidden(!hasMaps(game));
    });
    showSetup();
    m_runs->viewer()->setFocus();
}

void MainWindow::addExtensions()
{
    for (const ExtensionMaker& make : m_program.extensions()) {
        WindowExtension* extension = m_extensions.emplace_back(make(m_session, this));
        connect(extension, &WindowExtension::remarked, m_status, &StatusStrip::remark);
        connect(extension, &WindowExtension::warningChanged, this,
                [this, last = QString()](const QString& text) mutable {
                    // One that has nothing to say must not wipe another's warning.
                    if (std::exchange(last, text) != text) {
                        m_extensionWarning = text.toStdString();
                        showWarnings();
                    }
                });
    }
}

void MainWindow::resume()
{
    m_layout->restore();
    m_hints->resume();
}

QWidget* MainWindow::makeTopBar()
{
    auto* bar = new QFrame(this);
    bar->setProperty("bar", true);
    auto* exportButton = new QPushButton(tr("Export report"), bar);
    exportButton->setObjectName("exportButton");
    exportButton->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(exportButton, &QPushButton::clicked, this, &MainWindow::exportReport);

    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(10, 6, 10, 6);
    row->setSpacing(14);
    row->addWidget(m_presetBar);
    row->addWidget(m_scenarioBar);
    row->addStretch();
    row->addWidget(exportButton);
    return bar;
}

void MainWindow::layOut()
{
    QSplitter* runsAndPanes = splitterOf(Qt::Vertical, m_runs, m_deck);
    // However many strips come and go above them, these two give way and the window keeps its size.
    runsAndPanes->setMinimumHeight(leastMapsAndTabsHeight);
    // The two sides have no parent yet, so that Tab takes their parts in the order of adding.
    auto* right = new QWidget;
    auto* cards = new QVBoxLayout(right);
    cards->setContentsMargins(0, cardSpacing, cardSpacing, 0);
    cards->setSpacing(cardSpacing);
    for (WindowExtension* extension : m_extensions) {
        if (QWidget* strip = extension->strip()) {
            cards->addWidget(strip);
        }
    }
    cards->addWidget(m_banner);
    cards->addWidget(runsAndPanes, 1);

    auto* left = new QFrame;
    left->setProperty("bar", true);
    auto* knobs = new QVBoxLayout(left);
    knobs->setContentsMargins({});
    knobs->setSpacing(0);
    knobs->addWidget(m_knobs, 1);
    knobs->addWidget(makeGoalStrip(m_session, this));
    QSplitter* body = splitterOf(Qt::Horizontal, left, right);
    body->setStretchFactor(1, 1);

    setCentralWidget(new QWidget(this));
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(1);
    column->addWidget(makeTopBar());
    column->addWidget(body, 1);
    m_layout = new LayoutKeeper({this, body, runsAndPanes, m_deck->tabs(), m_knobs});
}

void MainWindow::makeMenus()
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    m_workspaceCommands = new WorkspaceCommands(m_session, m_program.commands(), file, this);
    file->addSeparator();
    for (WindowExtension* extension : m_extensions) {
        extension->fillFileMenu(file, *m_workspaceCommands);
    }
    offerIf(addMenuAction(file, "versionsFromGit", tr("Rule versions from gi&t…"), {},
                          [this] { m_panes->chooseVersionSource(); }),
            m_session.document,
            [](const Game& game) { return game.ability<GitVersions>() != nullptr; });
    file->addSeparator();
    addMenuAction(file, "exportReport", tr("&Export report…"), Qt::CTRL | Qt::Key_R,
                  [this] { exportReport(); });
    file->addSeparator();
    addMenuAction(file, "quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });

    fillEditMenu(menuBar()->addMenu(tr("&Edit")));
    m_presetCommands =
        new PresetCommands(m_session, m_presetBar, menuBar()->addMenu(tr("&Preset")), this);
    connect(m_presetCommands, &PresetCommands::remarked, m_status, &StatusStrip::remark);
    QMenu* view = menuBar()->addMenu(tr("&View"));
    fillViewMenu(view, m_session, m_panes, m_runs, m_layout);
    addPartActions(view, {m_presetBar, m_knobs, m_banner, m_runs, m_deck});

    QMenu* run = menuBar()->addMenu(tr("&Run"));
    addViewerActions(run, m_runs->viewer()->menuActions(), m_session.document);
    run->addSeparator();
    auto* moments = new MomentCommands(m_session, m_runs->viewer(), run, this);
    connect(moments, &MomentCommands::remarked, m_status, &StatusStrip::remark);
    run->addSeparator();
    for (QAction* withBots : {m_runs->botGameCommand(), m_banner->command()}) {
        run->addAction(withBots);
        offerIf(withBots, m_session.document,
                [](const Game& game) { return game.authority != nullptr; });
    }
    addMenuAction(run, "rerun", tr("Run the comparison again"), Qt::Key_F5,
                  [this] { m_session.results.rerun(); });
    addMenuAction(run, "stop", tr("Stop all work"), Qt::CTRL | Qt::Key_Period,
                  [this] { m_session.board.stopAll(); });
    addStoreAction(run, m_session.board, m_status);

    QMenu* experiments = menuBar()->addMenu(tr("E&xperiments"));
    fillExperimentsMenu(experiments, m_session, this);
    for (WindowExtension* extension : m_extensions) {
        extension->fillExperimentsMenu(experiments);
    }
    fillStudiesMenu(menuBar()->addMenu(tr("&Studies")), m_session, this);
    new HelpCommands(m_hints, menuBar()->addMenu(tr("&Help")), this);
}

void MainWindow::fillEditMenu(QMenu* menu)
{
    Document& document = m_session.document;
    QAction* undo = document.undoStack().createUndoAction(this, tr("&Undo"));
    undo->setShortcut(QKeySequence::Undo);
    QAction* redo = document.undoStack().createRedoAction(this, tr("&Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    menu->addSeparator();
    addMenuAction(menu, "findKnob", tr("&Find a knob"), QKeySequence::Find,
                  [this] { m_knobs->focusSearch(); });
    offerIf(addMenuAction(menu, "showTables", tr("&Tables of knobs…"), Qt::CTRL | Qt::Key_T,
                          [this, &document] { showOnly<TableWindow>(document, this); }),
            document, [](const Game& game) { return !entryTablesOf(game.registry).empty(); });
    addMenuAction(menu, "editScenario", tr("&Seeds, precision and caps…"), {},
                  [this] { askForScenario(); });
    addMenuAction(menu, "newMeasure", tr("New &measure…"), Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                  [this] { addMeasure(m_session, {}, this); });
    addMenuAction(menu, "workspaceNotes", tr("&Notes…"), {}, [this, &document] {
        if (const auto notes = askForNotes(this, tr("Notes on the workspace"),
                                           QString::fromStdString(document.setup().notes))) {
            document.edit(tr("Edit the notes"),
                          [&](Setup& setup) { setup.notes = notes->toStdString(); });
        }
    });
}

void MainWindow::connectKnobs()
{
    Document& document = m_session.document;
    connect(m_knobs, &KnobPanel::knobEdited, this,
            [&document](const std::string& id, const KnobValue& value, int gesture) {
                document.setKnob(document.selected(), id, value, gesture);
            });
    connect(m_knobs, &KnobPanel::gestureFinished, &document, &Document::finishGesture);
    connect(m_knobs, &KnobPanel::tableRequested, this, [this, &document](const std::string& id) {
        showOnly<TableWindow>(document, this)->showKnob(id);
    });
    connect(m_knobs, &KnobPanel::overrideRequested, this,
            [this](const std::string& id, const KnobValue& value) {
                editScenario(tr("Apply to all presets"),
                             [&](Scenario& scenario) { scenario.overrides[id] = value; });
            });
    connect(m_knobs, &KnobPanel::overrideRemoved, this, [this](const std::string& id) {
        editScenario(tr("Stop overriding"),
                     [&](Scenario& scenario) { scenario.overrides.erase(id); });
    });
}

void MainWindow::connectScenario()
{
    const auto setSeeds = [this](int seeds) {
        editScenario(tr("Change the seeds"), [seeds](Scenario& scenario) {
            scenario.seeds = {seeds};
            scenario.precision.reset();
        });
    };
    connect(m_scenarioBar, &ScenarioBar::seedsChosen, this, setSeeds);
    connect(m_scenarioBar, &ScenarioBar::dialogRequested, this, &MainWindow::askForScenario);
    connect(m_scenarioBar, &ScenarioBar::playersChosen, this,
            [this](const std::vector<std::string>& players) {
                editScenario(tr("Change the players"),
                             [&](Scenario& scenario) { scenario.players = players; });
            });
    connect(m_scenarioBar, &ScenarioBar::modelChosen, this, [this](const std::string& id) {
        m_session.document.edit(tr("Switch model"), [&](Setup& setup) { switchModel(setup, id); });
    });
}

void MainWindow::connectHints()
{
    connect(m_knobs, &KnobPanel::gestureFinished, m_hints,
            [this] { m_hints->markDone(FirstHints::Step::MoveKnob); });
    connect(m_panes, &PaneWiring::runClicked, m_hints, [this] {
        m_hints->markDone(FirstHints::Step::ReadVerdict);
        m_hints->markDone(FirstHints::Step::ClickSeed);
    });
    connect(m_runs->viewer()->timeline()->playCommand(), &QAction::triggered, m_hints,
            [this] { m_hints->markDone(FirstHints::Step::Watch); });
}

void MainWindow::exportReport()
{
    finishTyping();
    m_hints->markDone(FirstHints::Step::Export);
    showComparisonReport(m_session, this);
}

void MainWindow::keepChart(Chart chart)
{
    if (chart.strip) {
        chart.strip = {true, true};
    }
    PinnedChart pinned{std::make_shared<const Chart>(std::move(chart)),
                       QDate::currentDate().toString(Qt::ISODate).toStdString()};
    const bool isKept = m_session.document.edit(tr("Add a chart to the report"), [&](Setup& setup) {
        if (setup.report.charts.size() >= limits::chartsInReport) {
            throw InputError(tr("A report takes up to %1 charts. Remove one under Export report.")
                                 .arg(limits::chartsInReport)
                                 .toStdString());
        }
        std::ranges::transform(setup.presets, std::back_inserter(pinned.presets), &Preset::knobs);
        setup.report.charts.push_back(pinned);
        if (!setup.report.sections.empty()) {
            addOnce(setup.report.sections, std::string("pinned"));
        }
    });
    if (isKept) {
        m_status->remark(tr("The chart is in the report, as it stands now."));
    }
}

void MainWindow::editScenario(const QString& text, const std::function<void(Scenario&)>& change)
{
    m_session.document.edit(text, [&](Setup& setup) { change(setup.scenario); });
}

void MainWindow::askForScenario()
{
    ScenarioDialog dialog(m_session.document.model().describe(),
                          m_session.document.setup().scenario, this);
    if (dialog.exec() == QDialog::Accepted) {
        editScenario(tr("Change the scenario"),
                     [&](Scenario& scenario) { scenario = dialog.scenario(); });
    }
}

void MainWindow::showSetup()
{
    const Document& document = m_session.document;
    const Scenario& scenario = document.setup().scenario;
    m_scenarioBar->setModels(document.game().descriptions());
    m_scenarioBar->setScenario(scenario, document.setup().ripens());
    m_scenarioBar->setPresetCount(static_cast<int>(document.setup().presets.size()));
    m_scenarioBar->setCompact(std::ssize(document.setup().presets) * widthPerPreset > width());
    m_knobs->setModel(document.model().describe(), document.setup().ripens());
    m_knobs->setColours(document.selectedPreset().colour, document.baseline().colour);
    m_knobs->setScenario(scenario);
    const auto& ownNotes = document.selectedPreset().knobNotes;
    m_knobs->setDesignersNotes(ownNotes.empty() ? document.baseline().knobNotes : ownNotes);
    m_knobs->setValues(document.selectedPreset().knobs, document.baseline().knobs);
}

void MainWindow::showWarnings()
{
    m_banner->setWarnings({m_refusal, m_extensionWarning});
}

void MainWindow::showRefusal(const QString& reason)
{
    m_refusal = tr("Not changed. %1").arg(reason).toStdString();
    m_status->remark(QString::fromStdString(m_refusal));
    showSetup();
    showWarnings();
}

FileKind MainWindow::kindOf(const QString& path) const
{
    return kindOfFile(path.toStdString(), dataFilesOf(m_program.games().firstIfAny()));
}

bool MainWindow::openGame(const QStringList& files, bool isAgreed)
{
    FilesByKind sorted = sortedByKind(files, m_program.games().firstIfAny());
    if (isAgreed) {
        sorted[FileKind::Manifest] = {files.front()}; // Even if it is too broken to look like one.
    }
    return std::ranges::any_of(m_extensions, [&](WindowExtension* extension) {
        return extension->openGame(sorted, isAgreed, [this, files](const QString& used) {
            QStringList others = files;
            others.removeAll(used);
            openFiles(others);
        });
    });
}

void MainWindow::openFiles(const QStringList& files)
{
    // A game or a workspace replaces the document, so it comes before what is added to that.
    if (openGame(files, false)) {
        return;
    }
    FilesByKind sorted = sortedByKind(files, m_program.games().firstIfAny());
    const QStringList workspaces = sorted[FileKind::Workspace];
    if (workspaces.isEmpty()) {
        addFiles(std::move(sorted));
        return;
    }
    QStringList others = files;
    others.removeIf([&](const QString& path) { return workspaces.contains(path); });
    m_workspaceCommands->open(workspaces.front(), [this, others] { openFiles(others); });
    if (workspaces.size() > 1) {
        showProblem(this, tr("A window holds one workspace. Start Soundcheck again to open %1.")
                              .arg(workspaces.mid(1).join(", ")));
    }
}

void MainWindow::addFiles(FilesByKind sorted)
{
    for (WindowExtension* extension : m_extensions) {
        extension->takeFiles(sorted);
    }
    // A resume file goes with the parts, to be told what it is.
    m_workspaceCommands->openParts(sorted[FileKind::Part] + sorted[FileKind::Resume]);
    for (auto& [kind, paths] : sorted) {
        for (const QString& path :
             kind == FileKind::Part || kind == FileKind::Resume ? QStringList() : paths) {
            if (kind == FileKind::Goals) {
                addGoalsFile(m_session, path, this);
            } else if (kind != FileKind::Results && namesSheet(path.toStdString())) {
                openSheet(path, m_session, this);
            } else {
                // What nothing else takes is explained by the presets' reader.
                m_presetCommands->open(path);
            }
        }
    }
}

void MainWindow::start(const QStringList& paths, const QString& manifest)
{
    const QStringList named = manifest.isEmpty() ? paths : QStringList{manifest} + paths;
    m_workspaceCommands->recoverThenOpen(named, [this, manifest](const QStringList& left) {
        if (manifest.isEmpty() || !openGame(left, true)) {
            openFiles(m_session.store.path().isEmpty() ? makeRoomFor(left, m_session.document)
                                                       : left);
        }
    });
}

bool MainWindow::event(QEvent* event)
{
    if (event->type() == QEvent::ThemeChange && savedThemeChoice() == ThemeChoice::System) {
        QTimer::singleShot(0, this, [] { applyTheme(ThemeChoice::System); });
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_workspaceCommands->mayClose());
    if (event->isAccepted()) {
        m_layout->save();
        m_session.board.stopAll();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile) ||
        std::ranges::any_of(m_extensions, [&](const WindowExtension* extension) {
            return extension->acceptsDrop(*event->mimeData());
        })) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    for (WindowExtension* extension : m_extensions) {
        if (extension->acceptsDrop(*event->mimeData())) {
            extension->drop(*event->mimeData());
            return;
        }
    }
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    // Later, so that a question about unsaved work does not hold up the drag's source.
    QTimer::singleShot(0, this, [this, paths] { openFiles(paths); });
}

} // namespace soundcheck
