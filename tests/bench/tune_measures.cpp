#include "model/files/presets/preset_file.h"
#include "model/lab/tune/tuning.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"
#include "tests/support/known_problems.h"

#include <stdexcept>

namespace soundcheck {
namespace {

/// Widens the skill gap while holding the idle length, which no knob can do alone.
double secondsToTuneThreeKnobs()
{
    const Model& model = covenRush().model("siege");
    const Registry& registry = *model.describe().registry;
    const Goal idle{.min = 46, .max = 50};
    const Goal gap{.runs = {.player = "good"}, .minus = GoalRuns{.player = "idle"}, .min = 55};
    const TuneRequest request{
        {&model, {idle, gap}},
        loadPreset("current", covenRush()),
        parseKnobRanges(registry, {"combat.soundsystemHealth=1000:8000",
                                   "population.growth.perWave=0.1:1", "party.interval=150:450"})};
    const double milliseconds = millisecondsFor([&] {
        if (tune({.jobs = 2}, request).outcome != TuneOutcome::Found) {
            throw std::runtime_error("the search found no answer");
        }
    });
    return milliseconds / 1000;
}

const std::vector<TuningAttempt>& attemptsOnKnownProblems()
{
    static const std::vector<TuningAttempt> attempts = [] {
        std::vector<TuningAttempt> all;
        for (const TuningProblem& problem : tuningProblems()) {
            for (int variant = 100; variant < 120; ++variant) {
                all.push_back(attempt(problem, variant));
            }
        }
        return all;
    }();
    return attempts;
}

double runsOfNineteenInTwenty()
{
    std::vector<double> runs;
    std::ranges::transform(attemptsOnKnownProblems(), std::back_inserter(runs),
                           &TuningAttempt::runs);
    return quantile(runs, 0.95);
}

double percentRight()
{
    const std::vector<TuningAttempt>& all = attemptsOnKnownProblems();
    return 100.0 * static_cast<double>(std::ranges::count(all, true, &TuningAttempt::isRight)) /
           static_cast<double>(all.size());
}

} // namespace

std::vector<Benchmark> tuneMeasures()
{
    return {{"tune", "Tune three knobs to two goals, and confirm the answers", "s", Better::Lower,
             20, secondsToTuneThreeKnobs},
            {"tune-runs", "Runs of 120 searches with 15% noise, 95th percentile", "runs",
             Better::Lower, 2000, runsOfNineteenInTwenty},
            {"tune-right", "Those that confirm an answer which truly meets the goals", "%",
             Better::Higher, 100, percentRight}};
}

} // namespace soundcheck
