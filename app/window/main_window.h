#pragma once

#include "app/session/session.h"
#include "model/files/file_kind.h"

#include <QMainWindow>

namespace soundcheck {

class ConfirmationCard;
class FirstHints;
class GameCommands;
class GameFileCommands;
class KnobPanel;
class LayoutKeeper;
class PaneDeck;
class PresetBar;
class PresetCommands;
class RunCard;
class ScenarioBar;
class StatusStrip;
class VerdictBanner;
class WorkspaceCommands;

/// Lays the parts out, and ties the knobs, the scenario and the verdict to the session.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The session must outlive it. It starts the first comparison.
    explicit MainWindow(Session& session);

    /// Brings back the layout of the last launch, and any hints that are left. Until then it does
    /// neither, and saves no layout.
    void resume();
    /// Opens each as what it holds, whatever its name.
    void openFiles(const QStringList& files);
    /// Offers any work that a crash left behind, and then opens the files.
    /// The external game of `manifest`, if one is given, is started without a question.
    void start(const QStringList& paths, const QString& manifest = {});

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFiles(std::map<FileKind, QStringList> sorted);
    void layOut();
    QWidget* makeTopBar();
    void makeMenus();
    void fillEditMenu(QMenu* menu);
    void connectKnobs();
    void connectScenario();
    void connectHints();
    void showSetup();
    void showVerdict();
    void showRefusal(const QString& reason);
    void editScenario(const QString& text, const std::function<void(Scenario&)>& change);
    void askForScenario();
    void exportReport();

    Session& m_session;
    PresetBar* m_presetBar;
    ScenarioBar* m_scenarioBar;
    KnobPanel* m_knobs;
    VerdictBanner* m_banner;
    ConfirmationCard* m_confirmation;
    RunCard* m_runs;
    PaneDeck* m_panes;
    StatusStrip* m_status;
    GameCommands* m_games;
    FirstHints* m_hints;
    LayoutKeeper* m_layout = nullptr;
    GameFileCommands* m_gameFiles = nullptr;
    PresetCommands* m_presetCommands = nullptr;
    WorkspaceCommands* m_workspaceCommands = nullptr;
    std::string m_refusal;
    std::string m_linkProblem;
};

} // namespace soundcheck
