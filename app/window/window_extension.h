#pragma once

#include "model/files/disk/file_kind.h"

#include <QObject>
#include <QStringList>

#include <functional>
#include <map>

class QMenu;
class QMimeData;

namespace soundcheck {

struct Session;
class WorkspaceCommands;

using FilesByKind = std::map<FileKind, QStringList>;

/// What a game adds to the main window. It lives as long as the window, whichever game is open,
/// and hides what it cannot offer.
class WindowExtension : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Shown above the verdict. Null if it has none.
    virtual QWidget* strip() { return nullptr; }
    virtual void fillFileMenu(QMenu* /*menu*/, WorkspaceCommands& /*workspaces*/) {}
    virtual void fillExperimentsMenu(QMenu* /*menu*/) {}

    /// If one of the files calls for another game, it opens that, and then calls `openOthersThan`
    /// with the file that it used. `isAgreed` says that the user named the game's manifest herself.
    virtual bool openGame(const FilesByKind& /*files*/, bool /*isAgreed*/,
                          const std::function<void(const QString&)>& /*openOthersThan*/)
    {
        return false;
    }
    /// Opens the files that are its own, and takes them out.
    virtual void takeFiles(FilesByKind& /*files*/) {}
    virtual bool acceptsDrop(const QMimeData& /*data*/) const { return false; }
    virtual void drop(const QMimeData& /*data*/) {}

signals:
    void remarked(const QString& text);
    /// Stands with the verdict until it is replaced. Empty for none.
    void warningChanged(const QString& text);
};

/// Makes an extension that is a child of the window.
using ExtensionMaker = std::function<WindowExtension*(Session& session, QWidget* window)>;

} // namespace soundcheck
