#include "model/files/presets/preset_file.h"
#include "model/report/experiments/experiment_reports.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"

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

} // namespace

std::vector<Benchmark> experimentMeasures()
{
    return {
        {"sweep", "A 20 × 20 sweep of 100 seeds", "s", Better::Lower, 8, sweepSeconds},
        {"screening", "Screen every rule: 10 trajectories, 50 seeds, 2 players", "s", Better::Lower,
         30, screeningSeconds},
    };
}

} // namespace soundcheck
