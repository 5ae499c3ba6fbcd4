#pragma once

#include "app/session/history_keeper.h"
#include "app/session/recovery.h"
#include "app/session/ripener.h"

#include <QThreadPool>
#include <QTimer>

#include <atomic>

namespace soundcheck {

/// Opens, saves and autosaves the document in the background, one file at a time and in order.
class WorkspaceStore : public QObject {
    Q_OBJECT

public:
    using Action = std::function<void()>;
    enum class IfChanged { Refuse, Overwrite };

    WorkspaceStore(Document& document, Results& results, HistoryKeeper& history, Ripener& ripener,
                   QObject* parent = nullptr);
    /// Waits for what is being written.
    ~WorkspaceStore() override;

    /// Empty until the workspace has been saved or opened.
    const QString& path() const { return m_path; }
    QStringList recentFiles() const;

    void startNew();
    /// Takes up a workspace that has no file yet.
    void adopt(const Workspace& workspace);
    /// These two call `then` only if they succeed.
    void open(const QString& path, Action then = {});
    void save(const QString& path, Action then = {}, IfChanged ifChanged = IfChanged::Refuse);

    /// Carries on where a window ended without closing, and then calls `then`, whatever came of it.
    /// Unsaved work stays autosaved until it is saved or given up.
    void recover(RecoverySlot orphan, const Action& then);
    /// Autosaves it for as long as its window lives, in place of that window's earlier one.
    void keepExperiment(QObject* window, FinishedExperiment experiment);
    /// Ends the autosaving, for when the designer has saved her work or chosen to lose it.
    void close();

signals:
    void pathChanged();
    void done(const QString& remark);
    void failed(const QString& message);
    /// A save was refused, since the file is not as this window read it. `then` has not been
    /// called.
    void changedOnDisk(const QString& path, const std::function<void()>& then);
    void autosaveFailed(const QString& message);
    void experimentRecovered(const soundcheck::FinishedExperiment& experiment);

private:
    /// `work` runs in the background, and what it returns on the UI thread.
    void enqueue(std::function<Action()> work,
                 void (WorkspaceStore::*onFailure)(const QString&) = &WorkspaceStore::failed);
    /// With the bots' runs, which are few and slow to play, but without the comparison's own.
    Workspace snapshot() const;
    void setPath(const QString& path);
    void takeUp(RecoverySlot orphan, const Workspace& workspace, const QString& origin);
    void noteChange();
    void autosaveNow();
    void discardAutosave();

    Document& m_document;
    Results& m_results;
    HistoryKeeper& m_history;
    Ripener& m_ripener;
    QString m_path;
    std::vector<std::pair<QObject*, std::shared_ptr<const FinishedExperiment>>> m_experiments;
    RecoverySlot m_slot;
    bool m_closed = false;
    std::atomic<int> m_autosaves = 0; ///< Of those waiting in the queue, only the last is written.
    QTimer m_autosaveTimer;
    QTimer m_restTimer; ///< Ends when the viewpoint has stood still for a while.
    /// Of each file as it was last read or saved. Only the queue's work uses them.
    std::map<QString, std::string> m_digests;
    QThreadPool m_queue;
};

} // namespace soundcheck
