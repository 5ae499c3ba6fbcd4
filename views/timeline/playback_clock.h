#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include <array>

namespace soundcheck {

/// The one clock of all the maps, in seconds of the run.
class PlaybackClock : public QObject {
    Q_OBJECT

public:
    static constexpr std::array speeds{1, 2, 4, 8, 16, 32, 64, 125, 250, 500, 1000};

    explicit PlaybackClock(QObject* parent = nullptr);

    /// A time past the end of a short run is remembered, and comes back with a longer one.
    void setSpan(double duration, double frameTime);
    double duration() const { return m_duration; }
    double frameTime() const { return m_frameTime; }

    /// The start of the frame that is showing.
    double time() const;
    void setTime(double seconds);
    /// Pauses, and moves by whole frames.
    void step(int frames);

    bool isPlaying() const { return m_ticker.isActive(); }
    /// Playing from the end starts again.
    void setPlaying(bool playing);
    int speed() const { return m_speed; }
    void setSpeed(int speed);
    /// Moves along `speeds`, and stops at either end.
    void shiftSpeed(int places);

    /// What playing does with the real time since it last looked. It pauses at the end.
    void advance(double realSeconds);

signals:
    void timeChanged(double seconds);
    void playingChanged(bool playing);
    void speedChanged(int speed);

private:
    double m_wanted = 0;
    double m_duration = 0;
    double m_frameTime = 1;
    int m_speed = 64;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
};

} // namespace soundcheck
