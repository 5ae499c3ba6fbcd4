#include "app/window/workspace_commands.h"

#include "app/window/merged_results.h"
#include "app/window/prompts.h"
#include "views/parts/small_parts.h"

#include <QFileInfo>
#include <QMenu>

namespace soundcheck {
namespace {

QString workspaceFilter()
{
    return WorkspaceCommands::tr("Workspaces (*.soundcheck);;All files (*)");
}

} // namespace

WorkspaceCommands::WorkspaceCommands(Session& session, QMenu* menu, QWidget* window)
    : QObject(window),
      m_session(session),
      m_window(window)
{
    addMenuAction(menu, "newWorkspace", tr("&New workspace"), Qt::CTRL | Qt::SHIFT | Qt::Key_N,
                  [this] { afterSettling([this] { m_session.store.startNew(); }); });
    addMenuAction(menu, "openWorkspace", tr("&Open workspace…"), QKeySequence::Open, [this] {
        for (const QString& path :
             askForFilesToOpen(m_window, tr("Open workspace"), workspaceFilter(), false)) {
            open(path);
        }
    });
    addMenuAction(menu, "openParts", tr("Open the parts of a &batch…"), {}, [this] {
        const QString filter = tr("Parts (*.part);;All files (*)");
        openParts(askForFilesToOpen(m_window, tr("Choose every part"), filter, true), m_session,
                  *this, m_window);
    });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    recent->setObjectName("recentFiles");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(recent); });
    addMenuAction(menu, "saveWorkspace", tr("&Save workspace"), QKeySequence::Save,
                  [this] { save(false); });
    addMenuAction(menu, "saveWorkspaceAs", tr("Save workspace &as…"),
                  Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { save(true); });

    connect(&session.store, &WorkspaceStore::failed, this,
            [this](const QString& message) { showProblem(m_window, message); });
    connect(&session.store, &WorkspaceStore::pathChanged, this, &WorkspaceCommands::refreshTitle);
    connect(&session.document.undoStack(), &QUndoStack::cleanChanged, this,
            &WorkspaceCommands::refreshTitle);
    refreshTitle();
}

void WorkspaceCommands::open(const QString& path, const std::function<void()>& then)
{
    afterSettling([this, path, then] { m_session.store.open(path, then); });
}

void WorkspaceCommands::adopt(const Workspace& workspace)
{
    afterSettling([this, workspace] { m_session.store.adopt(workspace); });
}

bool WorkspaceCommands::mayClose()
{
    if (!mayDropWork([this] { m_window->close(); })) {
        return false;
    }
    m_session.store.discardAutosave();
    return true;
}

void WorkspaceCommands::afterSettling(const std::function<void()>& action)
{
    if (mayDropWork(action)) {
        action();
    }
}

bool WorkspaceCommands::mayDropWork(const std::function<void()>& afterSaving)
{
    if (m_session.document.undoStack().isClean()) {
        return true;
    }
    const auto answer = ask(m_window, tr("Save the changes to this workspace?"),
                            tr("It holds your presets, history, bookmarks and notes."),
                            {{tr("&Save"), QMessageBox::AcceptRole},
                             {tr("&Don't save"), QMessageBox::DestructiveRole},
                             {tr("Cancel"), QMessageBox::RejectRole}});
    if (answer == QMessageBox::AcceptRole) {
        save(false, afterSaving);
    }
    return answer == QMessageBox::DestructiveRole;
}

void WorkspaceCommands::save(bool askWhere, const std::function<void()>& then)
{
    QString path = m_session.store.path();
    if (askWhere || path.isEmpty()) {
        path = askForFileToSave(m_window, tr("Save workspace"), workspaceFilter(),
                                path.isEmpty() ? "balance.soundcheck" : path, "soundcheck");
    }
    if (!path.isEmpty()) {
        m_session.store.save(path, then);
    }
}

bool WorkspaceCommands::offerRecovery()
{
    std::optional<RecoverySlot> orphan = RecoverySlot::claimOrphan();
    if (!orphan) {
        return false;
    }
    const QString origin = orphan->origin();
    const QString when = QLocale().toString(orphan->savedAt(), QLocale::ShortFormat);
    const auto answer =
        ask(m_window, tr("Soundcheck did not close properly. Recover your unsaved work?"),
            tr("%1 was last autosaved on %2.")
                .arg(origin.isEmpty() ? tr("An untitled workspace") : origin, when),
            {{tr("&Recover"), QMessageBox::AcceptRole},
             {tr("&Discard it"), QMessageBox::DestructiveRole},
             {tr("&Later"), QMessageBox::RejectRole}});
    if (answer == QMessageBox::AcceptRole) {
        m_session.store.recover(std::move(*orphan));
    } else if (answer == QMessageBox::DestructiveRole) {
        RecoverySlot::discard(orphan->workspacePath(), orphan->originPath());
    }
    return answer == QMessageBox::AcceptRole;
}

void WorkspaceCommands::fillRecent(QMenu* menu)
{
    menu->clear();
    for (const QString& path : m_session.store.recentFiles()) {
        menu->addAction(withoutMnemonic(path), this, [this, path] { open(path); });
    }
    if (menu->isEmpty()) {
        menu->addAction(tr("None yet"))->setEnabled(false);
    }
}

void WorkspaceCommands::refreshTitle()
{
    const QString& path = m_session.store.path();
    QString name = path.isEmpty() ? tr("Untitled") : QFileInfo(path).completeBaseName();
    m_window->setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – Soundcheck");
    m_window->setWindowModified(!m_session.document.undoStack().isClean());
}

} // namespace soundcheck
