#include "app/session/workspace_store.h"

#include "app/session/setup_edits.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/files/workspace/finished_experiment.h"
#include "model/files/workspace/workspace_file.h"
#include "model/lab/experiments/testbed.h"

#include <QFileInfo>
#include <QSettings>
#include <QTimer>

namespace soundcheck {
namespace {

constexpr int autosaveDelayMs = 1000;
constexpr int mostRecentFiles = 10;
constexpr const char* recentKey = "recentWorkspaces";

/// A quick model's runs are many, and sooner played again than autosaved after every edit.
ComparisonPtr slowResults(const Results& results)
{
    const ComparisonPtr& comparison = results.comparison();
    return results.isFinal() &&
                   (isSlow(comparison->model) || !comparison->model.game->manifest.empty())
               ? comparison
               : nullptr;
}

/// For an autosave with nothing unsaved. If its file has changed since, that is taken as it now
/// is, and only the experiments are kept.
Workspace squaredWithFile(Workspace autosave, const std::string& path, GameList& games)
{
    try {
        Workspace onDisk = loadWorkspace(path, games);
        if (onDisk.fileDigest != autosave.recovery->originDigest) {
            onDisk.recovery = {.experiments = autosave.recovery->experiments,
                               .originDigest = onDisk.fileDigest,
                               .unsaved = false};
            return onDisk;
        }
        autosave.results = autosave.results ? autosave.results : onDisk.results;
    } catch (const InputError&) {
        autosave.recovery->unsaved = true; // It is now the only copy.
    }
    return autosave;
}

Workspace readAutosave(const RecoveryFiles& files, GameList& games)
{
    if (files.hasUnsavedWork()) {
        Workspace workspace = loadWorkspace(files.unsaved().toStdString(), games);
        workspace.recovery = workspace.recovery.value_or(Recovery());
        return workspace;
    }
    try {
        Workspace workspace = loadWorkspace(files.saved().toStdString(), games);
        workspace.recovery = workspace.recovery.value_or(Recovery());
        const std::string origin = files.origin().toStdString();
        return origin.empty() ? workspace : squaredWithFile(std::move(workspace), origin, games);
    } catch (const InputError&) {
        files.discard(); // Nothing asks about it, so it would spoil every start.
        throw;
    }
}

void writeAutosave(const Workspace& workspace, const QString& origin, const RecoveryFiles& files)
{
    writeFile({files.originNote().toStdString()}, origin.toStdString());
    if (workspace.recovery->unsaved) {
        saveWorkspace(workspace, files.unsaved().toStdString());
        QFile::remove(files.saved());
    } else {
        QFile::remove(files.unsaved());
        saveWorkspace(workspace, files.saved().toStdString());
    }
}

} // namespace

WorkspaceStore::WorkspaceStore(Document& document, Results& results, HistoryKeeper& history,
                               Ripener& ripener, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_results(results),
      m_history(history),
      m_ripener(ripener)
{
    m_queue.setMaxThreadCount(1);
    m_autosaveTimer.setSingleShot(true);
    m_autosaveTimer.setInterval(autosaveDelayMs);
    connect(&m_autosaveTimer, &QTimer::timeout, this, &WorkspaceStore::autosaveNow);
    connect(&document, &Document::changed, this, &WorkspaceStore::noteChange);
    connect(&document, &Document::historyChanged, this, &WorkspaceStore::noteChange);
    connect(&ripener, &Ripener::finished, this, [this](bool wasAskedFor) {
        if (wasAskedFor) {
            m_document.undoStack().resetClean();
        }
        noteChange();
    });
    connect(&results, &Results::comparisonChanged, this, [this] {
        if (slowResults(m_results)) {
            noteChange();
        }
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

void WorkspaceStore::enqueue(std::function<Action()> work,
                             void (WorkspaceStore::*onFailure)(const QString&))
{
    m_queue.start([this, work = std::move(work), onFailure] {
        Action finish;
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
    workspace.botResults = m_ripener.finalRuns();
    std::ranges::move(m_history.unsettled(), std::back_inserter(workspace.history));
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
    const Game& own = m_document.games().firstIfAny();
    adopt(openingWorkspace(own.models.empty() ? m_document.game() : own));
}

void WorkspaceStore::adopt(const Workspace& workspace)
{
    m_document.replace(workspace);
    setPath({});
    autosaveNow();
}

void WorkspaceStore::open(const QString& path, Action then)
{
    enqueue([this, path, then = std::move(then)]() -> Action {
        Workspace workspace = loadWorkspace(path.toStdString(), m_document.games());
        workspace.recovery.reset();
        m_digests[QFileInfo(path).absoluteFilePath()] = workspace.fileDigest;
        return [this, path, then, workspace = std::move(workspace)] {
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

void WorkspaceStore::save(const QString& path, Action then, IfChanged ifChanged)
{
    Workspace workspace = snapshot();
    workspace.results = m_results.comparison();
    const bool isGuarded = ifChanged == IfChanged::Refuse && !m_path.isEmpty() &&
                           isSameFile(path.toStdString(), m_path.toStdString());
    enqueue([this, path, origin = m_path, isGuarded, then = std::move(then),
             workspace = std::move(workspace)]() -> Action {
        try {
            const auto readAs = isGuarded ? std::optional(m_digests[origin]) : std::nullopt;
            m_digests[QFileInfo(path).absoluteFilePath()] =
                saveWorkspace(workspace, path.toStdString(), readAs);
        } catch (const FileChanged&) {
            return [this, path, then] { emit changedOnDisk(path, then); };
        }
        return [this, path, then, saved = workspace.setup] {
            setPath(path);
            // She may have gone on editing while it was written.
            if (saved == m_document.setup()) {
                m_document.undoStack().setClean();
            } else {
                m_document.undoStack().resetClean();
            }
            autosaveNow();
            emit done(tr("Saved %1").arg(m_path));
            if (then) {
                then();
            }
        };
    });
}

void WorkspaceStore::recover(RecoverySlot orphan, const Action& then)
{
    const auto slot = std::make_shared<RecoverySlot>(std::move(orphan));
    enqueue([this, slot]() -> Action {
        const QString origin = slot->files().origin();
        const Workspace workspace = readAutosave(slot->files(), m_document.games());
        m_digests[origin] = workspace.recovery->originDigest;
        return [this, slot, workspace, origin] { takeUp(std::move(*slot), workspace, origin); };
    });
    enqueue([then] { return then; });
}

void WorkspaceStore::takeUp(RecoverySlot orphan, const Workspace& workspace, const QString& origin)
{
    discardAutosave();
    m_slot = std::move(orphan);
    m_document.replace(workspace);
    setPath(origin);
    for (const auto& experiment : workspace.recovery->experiments) {
        emit experimentRecovered(*experiment);
    }
    autosaveNow();
    emit done(workspace.recovery->unsaved
                  ? tr("Recovered your unsaved work. Save it to keep it.")
                  : tr("Soundcheck did not close properly. Nothing was unsaved, and all is open "
                       "again."));
}

void WorkspaceStore::keepExperiment(QObject* window, FinishedExperiment experiment)
{
    const auto forget = [this, window] {
        noteChange();
        return std::erase_if(m_experiments, [&](const auto& kept) { return kept.first == window; });
    };
    if (forget() == 0) {
        connect(window, &QObject::destroyed, this, forget);
    }
    m_experiments.emplace_back(window,
                               std::make_shared<const FinishedExperiment>(std::move(experiment)));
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
    const QUndoStack& undo = m_document.undoStack();
    if (m_closed ||
        (undo.isClean() && undo.count() == 0 && m_path.isEmpty() && m_experiments.empty())) {
        discardAutosave();
        return;
    }
    Workspace workspace = snapshot();
    workspace.recovery = m_document.undoHistory();
    for (const auto& [window, experiment] : m_experiments) {
        workspace.recovery->experiments.push_back(experiment);
    }
    workspace.results = slowResults(m_results);
    enqueue(
        [this, workspace = std::move(workspace), files = m_slot.files(), origin = m_path,
         number = ++m_autosaves]() mutable -> Action {
            if (number == m_autosaves) {
                workspace.recovery->originDigest = m_digests[origin];
                writeAutosave(workspace, origin, files);
            }
            return {};
        },
        &WorkspaceStore::autosaveFailed);
}

void WorkspaceStore::close()
{
    m_closed = true;
    discardAutosave();
}

void WorkspaceStore::discardAutosave()
{
    m_autosaveTimer.stop();
    m_restTimer.stop();
    m_queue.start([files = m_slot.files()] { files.discard(); });
}

} // namespace soundcheck
