#include "model/api/replay.h"
#include "model/lab/running/lab.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"
#include "tests/support/heap.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace soundcheck {
namespace {

using namespace std::string_literals;

double idleTimesRealTime()
{
    BatchPtr batch;
    const double milliseconds =
        millisecondsFor([&] { batch = Lab{.jobs = 1}.run({{&fullModel(), {}, {12}}}).front(); });
    const std::vector<double> minutes = batch->column(0);
    return std::accumulate(minutes.begin(), minutes.end(), 0.0) * 60'000 / milliseconds;
}

/// The top bot's, with soundsystems tough enough that it lasts.
std::shared_ptr<const Replay> twoHourReplay()
{
    const KnobValues knobs{
        {"bot.kind", "top"s}, {"sim.maxMinutes", 120.0}, {"combat.soundsystemHealth", 20'000.0}};
    auto replay = fullModel().open(fullModel().specFor(knobs));
    if (!replay->result().capped) {
        throw std::logic_error("The run that should last two hours was lost sooner.");
    }
    return replay;
}

void seekAtRandom(const Replay& replay, const std::function<void(double)>& onSeek)
{
    for (int seek = 0; seek < 200; ++seek) {
        const int index =
            Draw(seek, LabPurpose::Experiment).below(static_cast<int>(replay.lastFrame()) + 1);
        onSeek(millisecondsFor([&] { replay.frame(index); }));
    }
}

double slowestSeek()
{
    double slowest = 0;
    seekAtRandom(*twoHourReplay(), [&](double taken) { slowest = std::max(slowest, taken); });
    return slowest;
}

/// After seeking, so that the copies kept for playback count.
double replayMegabytes()
{
    const double before = heapMegabytes();
    const auto replay = twoHourReplay();
    seekAtRandom(*replay, [](double) {});
    return heapMegabytes() - before;
}

} // namespace

std::vector<Benchmark> gameMeasures()
{
    return {
        {"game-idle", "Whole idle runs of the full rules, on one core", "× real", Better::Higher,
         1000, idleTimesRealTime},
        {"game-seek", "Slowest seek in two hours of the top bot", "ms", Better::Lower, 100,
         slowestSeek},
        {"game-replay", "Memory of that two-hour replay", "MB", Better::Lower, 300,
         replayMegabytes},
    };
}

} // namespace soundcheck
