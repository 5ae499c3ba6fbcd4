#include "model/lab/running/parallel.h"

#include "model/base/error.h"
#include "model/lab/running/pause_gate.h"
#include "model/system/system.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace soundcheck {
namespace {

constexpr std::chrono::milliseconds progressInterval{100};

class WorkerThreads {
public:
    WorkerThreads(const Lab& lab, std::int64_t count, const std::function<void(std::int64_t)>& work)
        : m_lab(lab),
          m_count(count),
          m_work(work),
          m_failedAt(count)
    {
    }

    void run(int threadCount)
    {
        const std::vector<std::jthread> threads = startThreads(threadCount);
        while (!finishedSoon()) {
            report();
        }
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
    }

private:
    /// Each needs memory for its stack. The work is shared among as many as could be started.
    std::vector<std::jthread> startThreads(int count)
    {
        std::vector<std::jthread> threads;
        threads.reserve(count);
        const std::scoped_lock lock(m_mutex);
        try {
            for (; m_working < count; ++m_working) {
                threads.emplace_back([this] { workUntilDone(); });
            }
        } catch (const std::exception&) {
            if (threads.empty()) {
                throw std::bad_alloc();
            }
        }
        return threads;
    }

    void report()
    {
        try {
            if (m_lab.onProgress) {
                m_lab.onProgress({m_done, m_count});
            }
        } catch (...) {
            failAt(0);
        }
    }

    /// Inside a catch. No work from this index on is begun.
    void failAt(std::int64_t index)
    {
        const std::scoped_lock lock(m_mutex);
        if (index < m_failedAt) {
            m_failedAt = index;
            m_failure = std::current_exception();
        }
    }

    bool finishedSoon()
    {
        std::unique_lock lock(m_mutex);
        return m_finished.wait_for(lock, progressInterval, [this] { return m_working == 0; });
    }

    void workUntilDone()
    {
        if (m_lab.givesWay) {
            os::lowerThreadPriority();
        }
        for (std::int64_t index = m_next++; index < m_failedAt; index = m_next++) {
            try {
                if (m_lab.pause) {
                    m_lab.pause->pass(m_lab.stop);
                }
                if (m_lab.stop.stop_requested()) {
                    throw Cancelled();
                }
                m_work(index);
                ++m_done;
            } catch (...) {
                failAt(index);
            }
        }
        const std::scoped_lock lock(m_mutex);
        --m_working;
        m_finished.notify_one();
    }

    const Lab& m_lab;
    std::int64_t m_count;
    const std::function<void(std::int64_t)>& m_work;
    std::atomic<std::int64_t> m_next = 0;
    std::atomic<std::int64_t> m_done = 0;
    std::atomic<std::int64_t> m_failedAt; ///< The count, until something fails.
    std::mutex m_mutex;
    std::condition_variable m_finished;
    int m_working = 0;
    std::exception_ptr m_failure;
};

} // namespace

void forEachInParallel(const Lab& lab, std::int64_t count,
                       const std::function<void(std::int64_t)>& work)
{
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    const std::int64_t wanted = lab.jobs > 0 ? lab.jobs : cores;
    WorkerThreads(lab, count, work).run(static_cast<int>(std::min(wanted, count)));
}

} // namespace soundcheck
