#include "model/files/presets/preset_file.h"
#include "model/report/experiments/experiment_reports.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"
#include "tests/support/known_problems.h"

#include <QFile>

namespace soundcheck {
namespace {

/// From nothing to the report, with no cache.
double sweepSeconds()
{
    const Model& model = covenRush().model("siege");
    const Registry& registry = *model.describe().registry;
    const SweepRequest request{
        {&model, {loadPreset("current", covenRush())}, {.seeds = {100}}},
        parseKnobRanges(registry, {"population.growth.perWave=0.1:2:0.1",
                                   "combat.soundsystemHealth=500:10000:500"})};
    return millisecondsFor([&] { sweepReport(runSweep({}, planSweep(request)), {}, {}); }) / 1000;
}

/// For idle and for good play, as the skill gap needs.
double screeningSeconds()
{
    const Model& model = covenRush().model("siege");
    const RankRequest request{
        .question = {&model, {loadPreset("current", covenRush())}, {.seeds = {50}}},
        .effort = {.trajectories = 10, .leaders = 0}};
    return millisecondsFor([&] { rankReport(runRanking({}, planRanking(request))); }) / 1000;
}

const std::vector<RankingAttempt>& attemptsAtTenNeedles()
{
    static const std::vector<RankingAttempt> attempts = [] {
        std::vector<RankingAttempt> all(10);
        std::ranges::generate(all,
                              [variant = 100]() mutable { return attemptRanking(800, variant++); });
        return all;
    }();
    return attempts;
}

double peakMegabytesOfRanking()
{
    if (!isChild()) {
        return valueInChild("rank-memory");
    }
    attemptRanking(5000, 0);
    QFile status("/proc/self/status");
    const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : "";
    return text.section("VmHWM:", 1).section("kB", 0, 0).toDouble() * 1024 / 1e6;
}

} // namespace

std::vector<Benchmark> experimentMeasures()
{
    return {
        {"sweep", "A 20 × 20 sweep of 100 seeds", "s", Better::Lower, 8, sweepSeconds},
        {"screening", "Screen every rule: 10 trajectories, 50 seeds, 2 players", "s", Better::Lower,
         30, screeningSeconds},
        {"rank-runs", "Rank 800 knobs, of which ten matter: the most of 10 tries", "runs",
         Better::Lower, 1000,
         [] {
             return static_cast<double>(
                 std::ranges::max(attemptsAtTenNeedles(), {}, &RankingAttempt::runs).runs);
         }},
        {"rank-found", "The fewest of the ten that it found", "knobs", Better::Higher, 10,
         [] {
             return std::ranges::min(attemptsAtTenNeedles(), {}, &RankingAttempt::needles).needles;
         }},
        {"rank-memory", "Peak memory for the same with 5,000 knobs", "MB", Better::Lower, 100,
         peakMegabytesOfRanking},
    };
}

} // namespace soundcheck
