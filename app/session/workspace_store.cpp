#include "app/session/workspace_store.h"

#include "app/session/setup_edits.h"
#include "model/files/file_io.h"
#include "model/files/workspace/workspace_file.h"

#include <QFileInfo>
#include <QSettings>
#include <QTimer>

namespace soundcheck {
namespace {

constexpr int autosaveDelayMs = 1000;
constexpr int mostRecentFiles = 10;
constexpr const char* recentKey = "recentWorkspaces";

} // namespace

WorkspaceStore::WorkspaceStore(Document& document, Results& results, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_results(results)
{
    m_queue.setMaxThreadCount(1);
    m_autosaveTimer.setSingleShot(true);
    m_autosaveTimer.setInterval(autosaveDelayMs);
    connect(&m_autosaveTimer, &QTimer::timeout, this, &WorkspaceStore::autosaveNow);
    connect(&document, &Document::changed, this, &WorkspaceStore::noteChange);
    connect(&document, &Document::historyChanged, this, &WorkspaceStore::noteChange);
}

WorkspaceStore::~WorkspaceStore()
{
    m_queue.waitForDone();
}

void WorkspaceStore::enqueue(std::function<Finish()> work,
                             void (WorkspaceStore::*onFailure)(const QString&))
{
    m_queue.start([this, work = std::move(work), onFailure] {
        Finish finish;
        try {
            finish = work();
        } catch (const std::exception& error) {
            finish = [this, onFailure, message = QString::fromUtf8(error.what())] {
                (this->*onFailure)(message);
            };
        }
        if (finish) {
            QMetaObject::invokeMethod(this, std::move(finish), Qt::QueuedConnection);
        }
    });
}

Workspace WorkspaceStore::snapshot() const
{
    Workspace workspace = m_document.workspace();
    workspace.results = m_results.comparison();
    return workspace;
}

QStringList WorkspaceStore::recentFiles() const
{
    return QSettings().value(recentKey).toStringList();
}

void WorkspaceStore::setPath(const QString& path)
{
    m_path = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    if (!m_path.isEmpty()) {
        QStringList recent = recentFiles();
        recent.removeAll(m_path);
        recent.prepend(m_path);
        QSettings().setValue(recentKey, recent.mid(0, mostRecentFiles));
    }
    emit pathChanged();
}

void WorkspaceStore::startNew()
{
    adopt(openingWorkspace());
}

void WorkspaceStore::adopt(const Workspace& workspace)
{
    m_document.replace(workspace);
    setPath({});
    discardAutosave();
}

void WorkspaceStore::open(const QString& path, std::function<void()> then)
{
    enqueue([this, path, then = std::move(then)]() -> Finish {
        return [this, path, then, workspace = loadWorkspace(path.toStdString())] {
            m_document.replace(workspace);
            setPath(path);
            discardAutosave();
            emit done(tr("Opened %1").arg(m_path));
            if (then) {
                then();
            }
        };
    });
}

void WorkspaceStore::save(const QString& path, std::function<void()> then)
{
    enqueue([this, path, then = std::move(then), workspace = snapshot()]() -> Finish {
        saveWorkspace(workspace, path.toStdString());
        return [this, path, then, saved = workspace.setup] {
            setPath(path);
            // She may have gone on editing while it was written.
            if (saved == m_document.setup()) {
                m_document.undoStack().setClean();
                discardAutosave();
            } else {
                m_document.undoStack().resetClean();
            }
            emit done(tr("Saved %1").arg(m_path));
            if (then) {
                then();
            }
        };
    });
}

void WorkspaceStore::recover(RecoverySlot orphan)
{
    const auto slot = std::make_shared<RecoverySlot>(std::move(orphan));
    enqueue([this, slot]() -> Finish {
        const Workspace workspace = loadWorkspace(slot->workspacePath().toStdString());
        return [this, slot, workspace, origin = slot->origin()] {
            discardAutosave();
            m_slot = std::move(*slot);
            m_document.replace(workspace);
            m_document.undoStack().resetClean();
            setPath(origin);
            emit done(tr("Recovered your unsaved work. Save it to keep it."));
        };
    });
}

void WorkspaceStore::noteChange()
{
    // Not restarted, so that steady editing cannot put it off for ever.
    if (!m_autosaveTimer.isActive()) {
        m_autosaveTimer.start();
    }
}

void WorkspaceStore::autosaveNow()
{
    if (m_document.undoStack().isClean()) {
        discardAutosave();
        return;
    }
    // Results are left out: they can be run again, and may be large.
    enqueue(
        [workspace = m_document.workspace(), file = m_slot.workspacePath(),
         originFile = m_slot.originPath(), origin = m_path]() -> Finish {
            writeFile(originFile.toStdString(), origin.toStdString());
            saveWorkspace(workspace, file.toStdString());
            return {};
        },
        &WorkspaceStore::autosaveFailed);
}

void WorkspaceStore::discardAutosave()
{
    m_autosaveTimer.stop();
    m_queue.start([file = m_slot.workspacePath(), originFile = m_slot.originPath()] {
        RecoverySlot::discard(file, originFile);
    });
}

} // namespace soundcheck
