#pragma once

#include "model/games/coven_rush/playtest/growth.h"
#include "model/lab/comparison.h"

namespace soundcheck {

struct PlaytestRequest {
    std::vector<PlaytestRun> runs;
    std::vector<const Model*> models; ///< At least one.
    Preset preset;                    ///< The rules, where a log does not say.
    KnobValues overrides;             ///< These win even where it does.
    std::vector<std::string> players; ///< None means all that each model names.
    std::optional<SeedPlan> seeds;
};

/// What both a log and a model record.
enum class Gauge { Party, Sieges, Standing };
inline constexpr std::array gauges{Gauge::Party, Gauge::Sieges, Gauge::Standing};

/// One model's named players, under the rules of some runs and for as long as they lasted.
struct PlaytestBands {
    Comparison comparison;
    std::vector<Rung> rungs; ///< Rising.
};

/// Runs that were played under the same rules, as far as their logs say.
struct PlaytestGroup {
    KnobValues knobs;
    double waveGap = 0;
    std::vector<int> runs;            ///< Places in PlaytestAnalysis::runs.
    std::vector<PlaytestBands> bands; ///< By model.
};

struct StudiedRun {
    PlaytestRun run;
    std::string name; ///< "Run 2", or "Run 2 (bot)".
    PlaytestRules rules;
    std::optional<Growth> growth;
};

struct PlaytestAnalysis {
    Preset preset;
    std::vector<StudiedRun> runs;
    std::vector<PlaytestGroup> groups; ///< A run with no samples is in none.

    /// The growth of each run that a person played.
    std::vector<double> humanGrowths() const;
};

/// Names the runs in order and measures each, which is quick.
std::vector<StudiedRun> studyRuns(std::vector<PlaytestRun> runs, const Registry& registry);
/// Plays the models beside the chosen runs, or beside all. Throws InputError and Cancelled.
PlaytestAnalysis analysePlaytests(const Lab& lab, const PlaytestRequest& request,
                                  const std::vector<int>& chosen = {});

/// The model's series that matches what a log records, if it has one.
std::optional<int> seriesFor(const ModelDescription& model, Gauge gauge);
double valueOf(const PlaytestRun::Sample& sample, Gauge gauge);

} // namespace soundcheck
