#pragma once

#include "app/session/session.h"
#include "model/games/coven_rush/playtest/playtest_analysis.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;
class QTableView;

namespace soundcheck {

class PlaytestPane;
class TableModel;

/// The workspace's playtest logs, beside a model that plays the selected preset.
class PlaytestWindow : public QDialog {
    Q_OBJECT

public:
    PlaytestWindow(Session& session, QWidget* window);

    /// Raises the main window's one, or opens it, and adds these logs.
    static void showFor(Session& session, QWidget* window, const QStringList& paths = {});

private:
    QLayout* makeToolbar();
    void addLogs(const QStringList& paths);
    void closeSelectedLogs();
    void saveBotRun();

    void followDocument();
    void readLogs();
    void showRuns(std::vector<PlaytestRun> runs);
    void analyse();
    /// The selected preset, unless that is an external game's.
    Preset rules() const;
    std::vector<int> selectedRuns() const;

    Session& m_session;
    Job m_adding;
    Job m_reading;
    Job m_playing;
    Job m_saving;
    std::vector<std::string> m_paths;
    std::vector<std::string> m_unreadable; ///< Those of them that could not be read.
    std::vector<PlaytestRun> m_runs;
    Preset m_rules;
    std::shared_ptr<const PlaytestAnalysis> m_analysis;
    TableModel* m_table;
    QTableView* m_list;
    QComboBox* m_model;
    QLabel* m_status;
    QPushButton* m_closeLogs = nullptr;
    QPushButton* m_report = nullptr;
    PlaytestPane* m_pane;
};

} // namespace soundcheck
