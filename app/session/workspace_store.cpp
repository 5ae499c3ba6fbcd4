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

WorkspaceStore::WorkspaceStore(Document& document, Results& results, Confirmer& confirmer,
                               QObject* parent)
    : QObject(parent),
      m_document(document),
      m_results(results),
      m_confirmer(confirmer)
{
    m_queue.setMaxThreadCount(1);
    m_autosaveTimer.setSingleShot(true);
    m_autosaveTimer.setInterval(autosaveDelayMs);
    connect(&m_autosaveTimer, &QTimer::timeout, this, &WorkspaceStore::autosaveNow);
    connect(&document, &Document::changed, this, &WorkspaceStore::noteChange);
    connect(&document, &Document::historyChanged, this, &WorkspaceStore::noteChange);
    connect(&confirmer, &Confirmer::answered, this, [this] {
        m_document.undoStack().resetClean();
        noteChange();
    });

    // A run that is playing moves the clock at every frame, and should write nothing.
    m_restTimer.setSingleShot(true);
    m_restTimer.setInterval(autosaveDelayMs);
    connect(&document, &Document::viewpointChanged, &m_restTimer, qOverload<>(&QTimer::start));
    connect(&document, &Document::selectionChanged, &m_restTimer, qOverload<>(&QTimer::start));
    connect(&m_restTimer, &QTimer::timeout, this, &WorkspaceStore::autosaveNow);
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
    workspace.botResults = m_confirmer.botResults();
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
            autosaveNow();
            emit done(tr("Opened %1").arg(m_path));
            if (then) {
                then();
            }
        };
    });
}

void WorkspaceStore::save(const QString& path, std::function<void()> then)
{
    Workspace workspace = snapshot();
    workspace.results = m_results.comparison();
    enqueue([this, path, then = std::move(then), workspace = std::move(workspace)]() -> Finish {
        saveWorkspace(workspace, path.toStdString());
        return [this, path, then, saved = workspace.setup] {
            setPath(path);
            // She may have gone on editing while it was written.
            if (saved == m_document.setup()) {
                m_document.undoStack().setClean();
                autosaveNow();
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

void WorkspaceStore::reopenAfterCrash()
{
    if (const QString path = RecoverySlot::takeOrphanOrigin(); QFileInfo::exists(path)) {
        open(path, [this] {
            emit done(tr("Soundcheck did not close properly. Nothing was unsaved, and %1 is open "
                         "again.")
                          .arg(QFileInfo(m_path).fileName()));
        });
    }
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
    const bool isSaved = m_document.undoStack().isClean();
    if (isSaved && m_path.isEmpty()) {
        discardAutosave();
        return;
    }
    // Of a workspace that is saved, only its place is noted.
    enqueue(
        [unsaved = isSaved ? std::nullopt : std::optional(snapshot()),
         file = m_slot.workspacePath(), originFile = m_slot.originPath(),
         origin = m_path]() -> Finish {
            writeFile({originFile.toStdString()}, origin.toStdString());
            if (unsaved) {
                saveWorkspace(*unsaved, file.toStdString());
            } else {
                QFile::remove(file);
            }
            return {};
        },
        &WorkspaceStore::autosaveFailed);
}

void WorkspaceStore::discardAutosave()
{
    m_autosaveTimer.stop();
    m_restTimer.stop();
    m_queue.start([file = m_slot.workspacePath(), originFile = m_slot.originPath()] {
        RecoverySlot::discard(file, originFile);
    });
}

} // namespace soundcheck
