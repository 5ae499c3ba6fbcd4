#pragma once

#include "app/session/confirmer.h"
#include "app/session/recovery.h"

#include <QThreadPool>
#include <QTimer>

namespace soundcheck {

/// Opens, saves and autosaves the document in the background, one file at a time and in order.
class WorkspaceStore : public QObject {
    Q_OBJECT

public:
    WorkspaceStore(Document& document, Results& results, Confirmer& confirmer,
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
    void open(const QString& path, std::function<void()> then = {});
    void save(const QString& path, std::function<void()> then = {});
    /// Opens an autosave as unsaved work, and keeps it until that is saved or given up.
    void recover(RecoverySlot orphan);
    /// Opens the saved workspace that a window had open when it ended without closing, if any.
    void reopenAfterCrash();
    void autosaveNow();
    /// For when the designer has saved her work or chosen to lose it.
    void discardAutosave();

signals:
    void pathChanged();
    void done(const QString& remark);
    void failed(const QString& message);
    void autosaveFailed(const QString& message);

private:
    using Finish = std::function<void()>;

    /// `work` runs in the background, and what it returns on the UI thread.
    void enqueue(std::function<Finish()> work,
                 void (WorkspaceStore::*onFailure)(const QString&) = &WorkspaceStore::failed);
    /// With the bots' runs, which are few and slow to play, but without the comparison's own.
    Workspace snapshot() const;
    void setPath(const QString& path);
    void noteChange();

    Document& m_document;
    Results& m_results;
    Confirmer& m_confirmer;
    QString m_path;
    RecoverySlot m_slot;
    QTimer m_autosaveTimer;
    QTimer m_restTimer; ///< Ends when the viewpoint has stood still for a while.
    QThreadPool m_queue;
};

} // namespace soundcheck
