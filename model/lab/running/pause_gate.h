#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace soundcheck {

/// Holds a lab's threads between runs. Safe to share between threads.
class PauseGate {
public:
    void setShut(bool shut)
    {
        {
            const std::scoped_lock lock(m_mutex);
            m_shut = shut;
        }
        m_changed.notify_all();
    }

    bool isShut() const { return m_shut; }

    /// Returns once the gate is open, or a stop is requested.
    void pass(const std::stop_token& stop)
    {
        if (m_shut) {
            std::unique_lock lock(m_mutex);
            m_changed.wait(lock, stop, [this] { return !m_shut; });
        }
    }

private:
    std::atomic<bool> m_shut = false;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
};

} // namespace soundcheck
