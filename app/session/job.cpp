#include "app/session/job.h"

#include "model/base/error.h"
#include "model/files/batch/disk_archive.h"
#include "model/lab/running/pause_gate.h"

#include <QCoreApplication>
#include <QStringList>
#include <QThreadPool>

#include <algorithm>

namespace soundcheck {
namespace {

/// Jobs mostly wait for a lab's own threads, so a quick one must not queue behind a long one.
constexpr int mostJobsAtOnce = 32;
constexpr std::size_t cacheBytes = 256'000'000;

} // namespace

JobBoard::JobBoard(QObject* parent) : QObject(parent), m_cache(makeBatchCache(cacheBytes))
{
    QThreadPool::globalInstance()->setMaxThreadCount(mostJobsAtOnce);
}

void JobBoard::inBackground(std::function<void()> work)
{
    QThreadPool::globalInstance()->start([work = std::move(work)] {
        try {
            work();
        } catch (const std::bad_alloc&) {
            // On the UI thread, the application turns it into a message.
            QMetaObject::invokeMethod(
                QCoreApplication::instance(), [] { throw std::bad_alloc(); }, Qt::QueuedConnection);
        }
    });
}

void JobBoard::forgetRuns()
{
    m_cache = makeBatchCache(cacheBytes);
}

void JobBoard::stopAll()
{
    for (Job* job : std::vector(m_running)) {
        job->cancel();
        emit job->stopped();
    }
}

void JobBoard::setAllPaused(bool paused)
{
    for (Job* job : std::vector(m_running)) {
        job->setPaused(paused);
    }
}

void JobLink::post(std::function<void()> action) const
{
    if (lab.stop.stop_requested()) {
        return;
    }
    // A job requests the stop as it is destroyed, so an action never runs without its job.
    QMetaObject::invokeMethod(
        QCoreApplication::instance(),
        [stop = lab.stop, action = std::move(action)] {
            if (!stop.stop_requested()) {
                action();
            }
        },
        Qt::QueuedConnection);
}

Job::Job(JobBoard& board, QString label, QObject* parent)
    : QObject(parent),
      m_board(board),
      m_label(std::move(label))
{
}

Job::~Job()
{
    m_stop.request_stop();
    if (std::erase(m_board.m_running, this) > 0) {
        // Later, because the job's owner is half destroyed, and listeners may look at any widget.
        QMetaObject::invokeMethod(&m_board, &JobBoard::changed, Qt::QueuedConnection);
    }
}

bool Job::isRunning() const
{
    return std::ranges::count(m_board.m_running, this) > 0;
}

void Job::setPaused(bool paused)
{
    if (isRunning() && paused != isPaused()) {
        m_pause->setShut(paused);
        m_timeLeft = {};
        emit m_board.changed();
    }
}

bool Job::isPaused() const
{
    return isRunning() && m_pause->isShut();
}

QString Job::progressText() const
{
    QStringList parts;
    if (m_progress.total > 0) {
        parts << tr("%L1 of %L2 runs").arg(m_progress.done).arg(m_progress.total);
    }
    parts << (isPaused() ? tr("paused") : QString::fromStdString(m_timeLeft.text()));
    parts.removeAll(QString());
    return parts.join(", ");
}

void Job::cancel()
{
    m_stop.request_stop();
    leaveBoard();
}

void Job::leaveBoard()
{
    if (std::erase(m_board.m_running, this) > 0) {
        emit m_board.changed();
    }
}

void Job::launch(std::function<std::function<void()>(const JobLink&)> work)
{
    m_stop.request_stop();
    m_stop = std::stop_source();
    m_pause = std::make_shared<PauseGate>();
    m_progress = {};
    m_timeLeft = {};
    if (!isRunning()) {
        m_board.m_running.push_back(this);
    }
    emit m_board.changed();

    JobLink link{{.stop = m_stop.get_token(),
                  .cache = m_board.cache(),
                  .pause = m_pause,
                  .archive = m_board.archive(),
                  .givesWay = true}};
    link.lab.onProgress = [this, quiet = link](Progress progress) {
        quiet.post([this, progress] {
            m_progress = progress;
            m_timeLeft.note(progress);
            emit m_board.changed();
        });
    };
    JobBoard::inBackground([this, link, work = std::move(work)] {
        std::function<void()> finish;
        try {
            finish = work(link);
        } catch (const Cancelled&) {
            return;
        } catch (const std::bad_alloc&) {
            finish = [this] {
                emit failed(tr("There is not enough memory for this. Try fewer seeds or presets, "
                               "or a smaller file."));
            };
        } catch (const std::exception& error) {
            finish = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
        }
        link.post([this, finish = std::move(finish)] {
            leaveBoard();
            finish();
        });
    });
}

} // namespace soundcheck
