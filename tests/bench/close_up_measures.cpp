#include "model/games/coven_rush/world/forest_replay.h"
#include "model/lab/statistics.h"
#include "tests/app/window/window_rig.h"
#include "tests/bench/bench.h"
#include "views/map/map_view.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QEvent>

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

constexpr QSize windowSize{1600, 960};

/// The moment at which the witch has most round her, on the ground and under attack.
double busiestFight(const Replay& replay)
{
    constexpr int stride = 300; // Frames.
    constexpr double inView = 40;
    double moment = 0;
    std::ptrdiff_t most = 0;
    for (std::int64_t index = 0; index < replay.lastFrame() - 4 * stride; index += stride) {
        const ForestFrame frame = forestOf(replay).forestFrame(index);
        const auto near = [&](Point place) {
            return distance(place, frame.witch->position) < inView;
        };
        const auto crowd = std::ranges::count_if(frame.creatures, near, &CreatureMark::position);
        const bool attacked = std::ranges::any_of(frame.closeUp.threats, near, &ThreatMark::to);
        if (attacked && frame.witch->body->height == 0 && crowd > most) {
            most = crowd;
            moment = frame.time;
        }
    }
    return moment;
}

void pause(WindowRig& rig, int milliseconds)
{
    const QDeadlineTimer deadline(milliseconds);
    rig.waitUntil([&] { return deadline.hasExpired(); });
}

/// The bot game on two maps, paused just before that fight.
void goToFight(WindowRig& rig)
{
    Watcher& watcher = rig.session.watcher;
    watcher.playBots();
    const BotSeat seat = watcher.seats().front();
    watcher.playBots({seat, {seat.player, "mixed", seat.preset}});
    rig.settle();
    rig.viewer()->setPlaying(false);
    rig.viewer()->setTime(busiestFight(*watcher.runs().front().replay) - 2);
    pause(rig, 1500);
}

double slowFrame()
{
    WindowRig rig(windowSize);
    goToFight(rig);
    std::vector<double> times(300);
    std::ranges::generate(times, [&] {
        return millisecondsFor([&] {
            rig.trigger("nextFrame");
            QCoreApplication::processEvents();
        });
    });
    return quantile(times, 0.95);
}

/// Notes which moments a map has painted.
class PaintLog : public QObject {
public:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::Paint) {
            moments.insert(static_cast<MapView*>(watched)->frame().time);
        }
        return false;
    }

    std::set<double> moments;
};

double framesPerSecond()
{
    constexpr int seconds = 4;
    WindowRig rig(windowSize);
    goToFight(rig);
    PaintLog log;
    rig.find<MapView>("map0")->installEventFilter(&log);
    rig.viewer()->setSpeed(2);
    rig.viewer()->setPlaying(true);
    pause(rig, 1000 * seconds);
    return static_cast<double>(log.moments.size()) / seconds;
}

} // namespace

std::vector<Benchmark> closeUpMeasures()
{
    return {
        {"close-up", "Step and draw a fight on two maps, 95th percentile", "ms", Better::Lower, 16,
         slowFrame},
        {"playback", "The same fight played at 2×, frames drawn", "a second", Better::Higher, 60,
         framesPerSecond},
        {"playback-200", "The same at 200% scaling", "a second", Better::Higher, 60,
         [] { return valueInChild("playback", 2); }},
    };
}

} // namespace soundcheck
