#pragma once

#include "app/session/session.h"
#include "model/files/external/external_game.h"

#include <QFrame>

#include <set>

class QLabel;
class QMenu;

namespace soundcheck {

class WorkspaceCommands;

/// Opens and starts external games. As a widget it is the strip that offers to start the game of
/// a workspace, and is hidden otherwise. No command starts before the user has seen it and agreed.
class GameCommands : public QFrame {
    Q_OBJECT

public:
    enum class Consent {
        Ask,
        Given, ///< She named the manifest with --external.
    };

    GameCommands(Session& session, QWidget* window);

    void fillMenu(QMenu* menu, WorkspaceCommands* workspace);
    /// Starts the game, in a new workspace unless this one is already that game's.
    void open(const QString& manifestPath, Consent consent, const std::function<void()>& then = {});
    /// The manifest that one of these presets names, unless an external game is open already.
    QString manifestNeededBy(const QStringList& paths) const;

signals:
    void remarked(const QString& text);
    void hasMapChanged(bool hasMap);

private:
    using GamePtr = std::shared_ptr<const ExternalGame>;

    const ExternalGame* currentGame() const;
    QString askForManifest();
    bool isAgreed(const Manifest& manifest);
    void start(const QString& manifestPath, Consent consent,
               const std::function<void(const GamePtr&)>& use);
    void startAgain();
    void beginWorkspace(const GamePtr& game);
    void continueWorkspace(const GamePtr& game);
    void refresh();

    Session& m_session;
    Job m_job;
    WorkspaceCommands* m_workspace = nullptr;
    QLabel* m_text;
    QAction* m_startAgain = nullptr;
    std::set<std::pair<std::string, std::vector<std::string>>> m_agreed; ///< Folders and commands.
    const ExternalGame* m_shown = nullptr;
    bool m_hasMap = true;
};

} // namespace soundcheck
