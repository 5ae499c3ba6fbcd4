#include "model/files/presets/preset_file.h"
#include "model/lab/tune/tuning.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"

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

} // namespace

std::vector<Benchmark> tuneMeasures()
{
    return {{"tune", "Tune three knobs to two goals, and confirm the answers", "s", Better::Lower,
             20, secondsToTuneThreeKnobs}};
}

} // namespace soundcheck
