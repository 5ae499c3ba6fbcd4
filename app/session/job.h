#pragma once

#include "model/lab/running/lab.h"
#include "model/lab/running/time_left.h"

#include <QObject>

#include <functional>
#include <utility>

namespace soundcheck {

class DiskArchive;
class Job;

/// Knows which jobs are running, and holds what they share.
class JobBoard : public QObject {
    Q_OBJECT

public:
    explicit JobBoard(QObject* parent = nullptr);

    /// Oldest first.
    const std::vector<Job*>& running() const { return m_running; }
    void stopAll();
    void setAllPaused(bool paused);
    const std::shared_ptr<BatchCache>& cache() const { return m_cache; }
    /// Null unless runs are kept on disk.
    const std::shared_ptr<DiskArchive>& archive() const { return m_archive; }
    void setArchive(std::shared_ptr<DiskArchive> archive) { m_archive = std::move(archive); }
    /// For when a model may have changed without raising its revision.
    void forgetRuns();

    /// Runs any work away from the UI thread.
    static void inBackground(std::function<void()> work);

signals:
    void changed();

private:
    friend class Job;

    std::vector<Job*> m_running;
    std::shared_ptr<BatchCache> m_cache;
    std::shared_ptr<DiskArchive> m_archive;
};

/// What running work is given. It is a copy, so the work shares nothing with the window.
struct JobLink {
    Lab lab;

    /// Calls `action` on the UI thread, unless the work has been replaced or stopped by then.
    void post(std::function<void()> action) const;
};

/// One kind of background work. Starting it again cancels what it was doing and drops that answer.
class Job : public QObject {
    Q_OBJECT

public:
    /// The board must outlive it.
    Job(JobBoard& board, QString label, QObject* parent = nullptr);
    ~Job() override;

    /// `work(link)` runs in the background, and `finish` gets what it returns on the UI thread.
    template <typename Work, typename Finish>
    void start(const Work& work, const Finish& finish)
    {
        launch([work, finish](const JobLink& link) -> std::function<void()> {
            return [finish, result = work(link)]() mutable { finish(std::move(result)); };
        });
    }

    void cancel();
    bool isRunning() const;
    /// Runs that have begun are finished, and no other starts. Starting again ends a pause.
    /// Like any progress, it is announced by JobBoard::changed.
    void setPaused(bool paused);
    bool isPaused() const;
    const QString& label() const { return m_label; }
    Progress progress() const { return m_progress; }
    /// "1,200 of 40,000 runs, about 2 minutes left", or "…, paused". Empty before any progress.
    QString progressText() const;

signals:
    void failed(const QString& message);
    /// By the user, rather than by newer work.
    void stopped();

private:
    void launch(std::function<std::function<void()>(const JobLink&)> work);
    void leaveBoard();

    JobBoard& m_board;
    QString m_label;
    std::stop_source m_stop;
    std::shared_ptr<PauseGate> m_pause;
    Progress m_progress;
    TimeLeft m_timeLeft;
};

} // namespace soundcheck
