#pragma once

#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/full/bouts/measures.h"
#include "model/games/coven_rush/rules/arena_setup.h"
#include "model/lab/comparison.h"
#include "model/lab/finding.h"

namespace soundcheck::arena {

/// One set-up, fought under each preset on paired seeds.
struct Fights {
    /// It has only the metrics that matter to this set-up, the most telling first.
    Comparison comparison;
    std::vector<Prediction> predictions; ///< By preset.

    ArenaSetup setup() const { return arenaOf(*comparison.scenario.start); }
    int presetCount() const { return static_cast<int>(comparison.presets.size()); }
    /// All the metrics but the last, which is the code of the ending.
    int measuredCount() const { return static_cast<int>(comparison.model.metrics.size()) - 1; }
    const Outcome& outcome(int preset) const { return comparison.outcomes.front()[preset]; }
    /// Throws an InputError for a metric that does not matter here.
    const Summary& summary(int preset, Metric metric) const;
    /// None for a run that failed.
    Result resultOf(int preset, int run) const;
    int count(int preset, Result result) const;
};

struct FightRequest {
    const Game* game = nullptr;
    ArenaSetup setup;
    std::vector<Preset> presets; ///< The first is the baseline.
    KnobValues overrides;
    SeedPlan seeds{defaultSeeds};

    bool operator==(const FightRequest&) const = default;
};

/// The run that a preset plays on one seed, for Model::open(). Throws an InputError.
RunSpec specOf(const FightRequest& request, int preset, Seed seed);

/// `onEstimate` is given results on fewer seeds while slow ones fill in.
/// Throws InputError and Cancelled.
Fights fight(const Lab& lab, const FightRequest& request,
             const std::function<void(const Fights&)>& onEstimate = {});

/// How a preset's fights went: "the party wins 83% of fights and ends F 41 ahead, where …".
std::string accountOf(const Fights& fights, int preset);
/// For a candidate, how it differs from the baseline. For the baseline, its account.
Finding findingFor(const Fights& fights, int preset);
/// "F 41 ahead", "F 12 behind" or "level".
std::string leadText(double margin);

} // namespace soundcheck::arena
