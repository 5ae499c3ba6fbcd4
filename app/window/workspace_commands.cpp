#include "app/window/workspace_commands.h"

#include "app/window/dialogs/doors.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/dialogs/typing.h"
#include "app/window/report_windows.h"
#include "model/files/disk/paths.h"
#include "model/files/workspace/finished_experiment.h"
#include "views/parts/small_parts.h"

#include <QFileInfo>
#include <QMenu>

namespace soundcheck {
namespace {

QString workspaceFilter()
{
    return WorkspaceCommands::tr("Workspaces (*.soundcheck);;All files (*)");
}

QStringList filesOtherThan(const QString& path, QStringList files)
{
    files.removeIf([&](const QString& file) {
        return !path.isEmpty() && isSameFile(file.toStdString(), path.toStdString());
    });
    return files;
}

} // namespace

WorkspaceCommands::WorkspaceCommands(Session& session, const CommandSet& commands, QMenu* menu,
                                     QWidget* window)
    : QObject(window),
      m_session(session),
      m_commands(commands),
      m_window(window)
{
    addMenuAction(menu, "newWorkspace", tr("&New workspace"), Qt::CTRL | Qt::SHIFT | Qt::Key_N,
                  [this] { afterSettling([this] { m_session.store.startNew(); }); });
    addMenuAction(menu, "openWorkspace", tr("&Open workspace…"), QKeySequence::Open, [this] {
        const QStringList chosen =
            askForFilesToOpen(m_window, tr("Open workspace"), workspaceFilter(), false);
        for (const QString& path : passOnOtherKinds(chosen, FileKind::Workspace, m_window)) {
            open(path);
        }
    });
    addMenuAction(menu, "openParts", tr("Open the parts of a &batch…"), {}, [this] {
        const QString filter = tr("Parts (*.part);;All files (*)");
        const QStringList chosen =
            askForFilesToOpen(m_window, tr("Choose every part"), filter, true);
        openParts(passOnOtherKinds(chosen, FileKind::Part, m_window));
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
    connect(&session.store, &WorkspaceStore::changedOnDisk, this, &WorkspaceCommands::settleClash);
    connect(&session.store, &WorkspaceStore::experimentRecovered, this,
            [this](const FinishedExperiment& found) { showRecovered(m_session, found, m_window); });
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
    m_session.store.close();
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
    finishTyping();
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

void WorkspaceCommands::settleClash(const QString& path, const std::function<void()>& then)
{
    WorkspaceStore& store = m_session.store;
    askAboutChangedFile(m_window, path,
                        {tr("Your unsaved changes and their history are lost."),
                         [&] { store.open(path); },
                         [&](const QString& place) {
                             store.save(place, then, WorkspaceStore::IfChanged::Overwrite);
                         }});
}

void WorkspaceCommands::recoverThenOpen(const QStringList& files,
                                        const std::function<void(const QStringList&)>& open)
{
    std::optional<RecoverySlot> orphan = RecoverySlot::claimOrphan();
    if (!orphan || !isWanted(orphan->files(), files)) {
        open(files);
        return;
    }
    m_session.store.recover(std::move(*orphan), [this, files, open] {
        open(filesOtherThan(m_session.store.path(), files));
    });
}

bool WorkspaceCommands::isWanted(const RecoveryFiles& orphan, const QStringList& files)
{
    const QString origin = orphan.origin();
    const QStringList others = filesOtherThan(origin, files);
    if (!orphan.hasUnsavedWork()) {
        return files.isEmpty() || others != files;
    }
    QString detail = tr("%1 was last autosaved on %2.")
                         .arg(origin.isEmpty() ? tr("An untitled workspace") : origin,
                              QLocale().toString(orphan.savedAt(), QLocale::ShortFormat));
    if (!others.isEmpty()) {
        detail += tr(" Whichever you choose, %1 is opened next.").arg(others.join(", "));
    }
    const auto answer =
        ask(m_window, tr("Soundcheck did not close properly. Recover your unsaved work?"), detail,
            {{tr("&Recover"), QMessageBox::AcceptRole},
             {tr("&Discard it"), QMessageBox::DestructiveRole},
             {tr("&Later"), QMessageBox::RejectRole}});
    if (answer == QMessageBox::DestructiveRole) {
        orphan.discard();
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
