#pragma once

#include "views/timeline/run_events.h"

#include <QFrame>

class QLabel;
class QLayout;

namespace soundcheck {

class KeyStrip;
class PlaybackClock;
class RunPicker;
class Scrubber;

/// The card under the maps: transport, readout, pickers and scrubber, each with its keys.
class Timeline : public QFrame {
    Q_OBJECT

public:
    explicit Timeline(PlaybackClock* clock, QWidget* parent = nullptr);

    void setRuns(std::vector<ShownRun> runs);
    /// It marks those that were made on the seed and with the player being watched.
    void setBookmarks(std::vector<Bookmark> bookmarks);
    void setPlayers(const std::vector<std::string>& players, const std::string& watched);
    void setCanBranch(bool canBranch);

    QAction* playCommand() const { return m_play; }
    /// In the order of the Tab key.
    QWidget* lastButton() const { return m_lastButton; }
    RunPicker* picker() const { return m_picker; }
    const QList<QAction*>& menuActions() const { return m_menuActions; }

signals:
    void branchRequested(double seconds);
    void bookmarkRequested(double seconds);
    void remarked(const QString& text);

private:
    void addTransport(QLayout* row);
    void addSpeeds(QLayout* row);
    void addTools(QLayout* row);
    QLayout* newReadout();

    void goToEvent(int direction);
    void goToDifference();
    void showTime();
    void showBookmarks();
    void enableCommands();

    PlaybackClock* m_clock;
    std::vector<ShownRun> m_runs;
    std::vector<RunEvent> m_events;
    std::vector<Bookmark> m_bookmarks;
    bool m_canBranch = true;

    QLabel* m_time;
    QLabel* m_wave;
    RunPicker* m_picker = nullptr;
    Scrubber* m_scrubber = nullptr;
    KeyStrip* m_pursuits;
    QList<QAction*> m_menuActions;
    QList<QAction*> m_transport;
    QAction* m_difference = nullptr;
    QAction* m_branch = nullptr;
    QAction* m_bookmark = nullptr;
    QAction* m_play = nullptr;
    QWidget* m_lastButton = nullptr;
};

} // namespace soundcheck
