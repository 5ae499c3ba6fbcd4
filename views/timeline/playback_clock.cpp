#include "views/timeline/playback_clock.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr int tickMilliseconds = 16;
/// After a longer hitch than this, playback falls behind rather than leaping.
constexpr double longestTick = 0.25;

} // namespace

PlaybackClock::PlaybackClock(QObject* parent) : QObject(parent)
{
    m_ticker.setTimerType(Qt::PreciseTimer);
    m_ticker.setInterval(tickMilliseconds);
    connect(&m_ticker, &QTimer::timeout, this, [this] {
        const double elapsed = static_cast<double>(m_sinceTick.nsecsElapsed()) / 1e9;
        m_sinceTick.start();
        advance(std::min(elapsed, longestTick));
    });
}

void PlaybackClock::setSpan(double duration, double frameTime)
{
    const double before = time();
    m_duration = duration;
    m_frameTime = frameTime;
    if (time() != before) {
        emit timeChanged(time());
    }
}

double PlaybackClock::time() const
{
    return std::floor(std::min(m_wanted, m_duration) / m_frameTime + 1e-6) * m_frameTime;
}

void PlaybackClock::setTime(double seconds)
{
    const double before = time();
    m_wanted = std::fmax(seconds, 0);
    if (time() != before) {
        emit timeChanged(time());
    }
}

void PlaybackClock::step(int frames)
{
    setPlaying(false);
    setTime(std::min(time() + frames * m_frameTime, m_duration));
}

void PlaybackClock::setPlaying(bool playing)
{
    if (playing == isPlaying()) {
        return;
    }
    if (playing) {
        if (m_wanted >= m_duration) {
            setTime(0);
        }
        m_sinceTick.start();
        m_ticker.start();
    } else {
        m_ticker.stop();
    }
    emit playingChanged(playing);
}

void PlaybackClock::setSpeed(int speed)
{
    m_speed = std::clamp(speed, speeds.front(), speeds.back());
    emit speedChanged(m_speed);
}

void PlaybackClock::shiftSpeed(int places)
{
    const auto place = std::ranges::lower_bound(speeds, m_speed) - speeds.begin() + places;
    setSpeed(speeds.at(std::clamp<std::ptrdiff_t>(place, 0, std::ssize(speeds) - 1)));
}

void PlaybackClock::advance(double realSeconds)
{
    setTime(std::min(m_wanted + realSeconds * m_speed, m_duration));
    if (m_wanted >= m_duration) {
        setPlaying(false);
    }
}

} // namespace soundcheck
