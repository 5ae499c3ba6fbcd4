#pragma once

#include "app/session/session.h"
#include "app/window/dialogs/doors.h"
#include "app/window/program.h"
#include "model/files/disk/file_kind.h"
#include "views/charts/chart_view.h"

#include <QMainWindow>

namespace soundcheck {

class FirstHints;
class KnobPanel;
class LayoutKeeper;
class PaneDeck;
class PaneWiring;
class PresetBar;
class PresetCommands;
class RunCard;
class ScenarioBar;
class StatusStrip;
class VerdictCard;
class WorkspaceCommands;

/// Lays the parts out, and ties the knobs, the scenario and the verdict to the session.
class MainWindow : public QMainWindow, public FileOpener, public ChartKeeper {
    Q_OBJECT

public:
    /// The session and the program must outlive it. It starts the first comparison.
    MainWindow(Session& session, const Program& program);

    /// Brings back the layout of the last launch, and any hints that are left. Until then it does
    /// neither, and saves no layout.
    void resume();
    /// Opens each as what it holds, whatever its name.
    void openFiles(const QStringList& files) override;
    FileKind kindOf(const QString& path) const override;
    void keepChart(Chart chart) override;
    /// Offers any work that a crash left behind, and then opens the files.
    /// The external game of `manifest`, if one is given, is started without a question.
    void start(const QStringList& paths, const QString& manifest = {});

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addExtensions();
    bool openGame(const QStringList& files, bool isAgreed);
    void addFiles(FilesByKind sorted);
    void layOut();
    QWidget* makeTopBar();
    void makeMenus();
    void fillEditMenu(QMenu* menu);
    void connectKnobs();
    void connectScenario();
    void connectHints();
    void showSetup();
    void showWarnings();
    void showRefusal(const QString& reason);
    void editScenario(const QString& text, const std::function<void(Scenario&)>& change);
    void askForScenario();
    void exportReport();

    Session& m_session;
    const Program& m_program;
    PresetBar* m_presetBar;
    ScenarioBar* m_scenarioBar;
    KnobPanel* m_knobs;
    VerdictCard* m_banner;
    RunCard* m_runs;
    PaneDeck* m_deck;
    PaneWiring* m_panes;
    StatusStrip* m_status;

    FirstHints* m_hints;
    LayoutKeeper* m_layout = nullptr;
    std::vector<WindowExtension*> m_extensions;
    PresetCommands* m_presetCommands = nullptr;
    WorkspaceCommands* m_workspaceCommands = nullptr;
    std::string m_refusal;
    std::string m_extensionWarning;
};

} // namespace soundcheck
