#include "views/timeline/frame_fetcher.h"

#include <QCoreApplication>

#include <algorithm>

namespace soundcheck {
namespace {

/// Playing on by this many frames takes less time than handing the work to another thread.
constexpr int mostQuickFrames = 16;

std::vector<Frame> framesAt(const FrameFetcher::Replays& replays, double seconds)
{
    std::vector<Frame> frames;
    frames.reserve(replays.size());
    for (const auto& replay : replays) {
        frames.push_back(replay->frameAt(seconds));
    }
    return frames;
}

} // namespace

FrameFetcher::FrameFetcher(Receiver receiver)
    : m_receiver(std::move(receiver)),
      m_self(std::make_shared<FrameFetcher*>(this))
{
}

void FrameFetcher::setReplays(Replays replays)
{
    if (replays != m_replays) {
        m_replays = std::move(replays);
        m_fetched.reset();
    }
}

void FrameFetcher::fetch(double seconds)
{
    m_wanted = seconds;
    if (isQuick(seconds)) {
        m_fetched = seconds;
        m_receiver(seconds, framesAt(m_replays, seconds));
    } else if (!m_busy) {
        fetchInBackground(seconds);
    }
}

bool FrameFetcher::isQuick(double seconds) const
{
    return !m_background || std::ranges::all_of(m_replays, [&](const auto& replay) {
        const bool justAhead = m_fetched && seconds >= *m_fetched &&
                               seconds - *m_fetched <= mostQuickFrames * replay->frameTime();
        return !isFinelyStepped(*replay) || (justAhead && !m_busy);
    });
}

void FrameFetcher::fetchInBackground(double seconds)
{
    m_busy = true;
    m_background([self = std::weak_ptr(m_self), replays = m_replays, seconds] {
        QMetaObject::invokeMethod(
            QCoreApplication::instance(),
            [self, replays, seconds, frames = framesAt(replays, seconds)]() mutable {
                if (const auto fetcher = self.lock()) {
                    (*fetcher)->arrive(replays, seconds, std::move(frames));
                }
            },
            Qt::QueuedConnection);
    });
}

void FrameFetcher::arrive(const Replays& source, double seconds, std::vector<Frame> frames)
{
    m_busy = false;
    if (source == m_replays) {
        m_fetched = seconds;
        m_receiver(seconds, std::move(frames));
    }
    if (m_fetched != m_wanted) {
        fetch(m_wanted);
    }
}

} // namespace soundcheck
