#pragma once

#include "app/session/session.h"

#include <QWidget>

class QAction;
class QLabel;

namespace soundcheck {

class BotGameBar;
class RunViewer;

/// The maps and the timeline, tied to the session, with the branching and bookmarking that they ask
/// for, and the bot game.
class RunCard : public QWidget {
    Q_OBJECT

public:
    explicit RunCard(Session& session, QWidget* parent = nullptr);

    RunViewer* viewer() const { return m_viewer; }
    QAction* botGameCommand() const { return m_botGame; }

signals:
    void remarked(const QString& text);

private:
    QWidget* makeCaptionStrip();
    void connectBotGame();
    void startBots();
    void startFight();
    void leaveFight();
    void showBotGame();
    void showRuns();
    void showLooks();
    void showFalls();
    void showState();
    void askForBranch(double time);
    void askForBookmark(double time);

    Session& m_session;
    const Game* m_shownGame =
        &m_session.document.games().firstIfAny(); ///< Whether the runs are an external game's.
    RunViewer* m_viewer;
    QLabel* m_captionText = nullptr;
    QWidget* m_captionStrip;
    BotGameBar* m_botBar;
    QAction* m_botGame = nullptr;
    std::optional<int> m_speedBeforeBots; ///< Set while the bot game has the maps.
    std::optional<int> m_speedBeforeFight;
};

} // namespace soundcheck
