#include "tests/bench/tenfold_jobs.h"

#include "model/files/presets/preset_file.h"
#include "model/report/comparison_report.h"
#include "tests/support/coven_rush.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace soundcheck {
namespace {

constexpr int usualSeeds = 200;
constexpr int usualPresets = 4;

/// A knob's default is multiplied by the scale to this power.
struct Growth {
    const char* knob;
    double power = 1;
};

/// Areas that never wake cost little, so more wake at each wave too. More then fall, and each
/// fall's penalty shrinks so that the waves keep their pace.
const std::vector<Growth> moreAreas{
    {"map.radius", 0.5}, {"party.areasPerWave"}, {"party.lossPenalty", -1}};

/// The soundsystems are tougher too, or the first wave would end the run.
const std::vector<Growth> moreCreatures{{"population.start.babies"},
                                        {"population.start.young"},
                                        {"population.growth.perWave"},
                                        {"combat.soundsystemHealth"},
                                        {"combat.homeHealth"}};

/// Enough seeds that the usual job can be timed.
struct TimedSeeds {
    const char* model;
    int seeds = 0;
};

constexpr std::array<TimedSeeds, 3> samples{{{"siege", 2000}, {"states", 100}, {"game", 2}}};

/// Whole runs of the model's showcase player. No result is kept, so the memory is that of one run.
double minutesPlayed(const TimedSeeds& sample, const std::vector<Growth>& growths, int scale)
{
    const Model& model = covenRush().model(sample.model);
    const ModelDescription& description = model.describe();
    KnobValues knobs = description.player(description.showcasePlayer).knobs;
    for (const auto& [knob, power] : growths) {
        const double usual = std::get<double>(description.registry->require(knob).defaultValue);
        knobs[knob] = usual * std::pow(scale, power);
    }
    const Runner play = model.prepare(model.specFor(knobs));
    double minutes = 0;
    for (int run = 0; run < sample.seeds; ++run) {
        minutes += play({.seed = nthSeed(run)}).metrics.front();
    }
    return minutes;
}

/// From nothing to a report, with the series that its charts need.
double compareAndReport(int presets, int seeds)
{
    Question request{&covenRush().model("siege"), {}, {.players = {"idle", "good"}}};
    request.scenario.seeds.count = seeds;
    for (int preset = 0; preset < presets; ++preset) {
        // All differ, so that none shares another's runs, but over one span, so that the runs are
        // as long on average however many there are.
        const double health = 3500 + 1000 * (preset + 0.5) / presets;
        request.presets.push_back({.name = fmt::format("Preset {}", preset),
                                   .knobs = {{"combat.soundsystemHealth", health}}});
    }
    comparisonReport(*request.model, compare({.jobs = 1}, request), {});
    return 1;
}

} // namespace

std::vector<ScalableJob> scalableJobs()
{
    std::vector<ScalableJob> jobs;
    for (const TimedSeeds& sample : samples) {
        jobs.push_back({fmt::format("{}-areas", sample.model),
                        fmt::format("areas, {} model", sample.model),
                        [sample](int scale) { return minutesPlayed(sample, moreAreas, scale); }});
        jobs.push_back({fmt::format("{}-crowd", sample.model),
                        fmt::format("creatures, {} model", sample.model), [sample](int scale) {
                            return minutesPlayed(sample, moreCreatures, scale);
                        }});
    }
    jobs.push_back({"seeds", "seeds, compared and reported",
                    [](int scale) { return compareAndReport(usualPresets, scale * usualSeeds); }});
    jobs.push_back({"presets", "presets, compared and reported",
                    [](int scale) { return compareAndReport(scale * usualPresets, usualSeeds); }});
    return jobs;
}

} // namespace soundcheck
