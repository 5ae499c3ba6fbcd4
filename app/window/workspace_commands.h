#pragma once

#include "app/commands/command.h"
#include "app/session/session.h"

class QMenu;

namespace soundcheck {

/// The File menu's workspace items, the window's title, and the questions that protect unsaved
/// work.
class WorkspaceCommands : public QObject {
    Q_OBJECT

public:
    WorkspaceCommands(Session& session, const CommandSet& commands, QMenu* menu, QWidget* window);

    void open(const QString& path, const std::function<void()>& then = {});
    /// The same for a workspace that has no file yet.
    void adopt(const Workspace& workspace);
    /// Asks about unsaved work. If she saves it, this says no and closes the window once it is
    /// safe.
    bool mayClose();
    /// Takes up a window that ended without closing, and then has `open` open whichever of the
    /// files that did not. Unsaved work is offered. Saved work comes back unless she names other
    /// files.
    void recoverThenOpen(const QStringList& files,
                         const std::function<void(const QStringList&)>& open);
    /// Does it once any unsaved work has been saved or given up.
    void afterSettling(const std::function<void()>& action);
    /// Merges the parts of a batch, and shows the result.
    void openParts(const QStringList& parts);

private:
    /// True if nothing is unsaved, or she gives it up. If she saves, `afterSaving` follows that.
    bool mayDropWork(const std::function<void()>& afterSaving);
    void save(bool askWhere, const std::function<void()>& then = {});
    void settleClash(const QString& path, const std::function<void()>& then);
    bool isWanted(const RecoveryFiles& orphan, const QStringList& files);
    void fillRecent(QMenu* menu);
    void refreshTitle();

    Session& m_session;
    const CommandSet& m_commands; ///< Merging parts runs their command again.
    QWidget* m_window;
};

} // namespace soundcheck
