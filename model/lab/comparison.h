#pragma once

#include "model/knobs/preset.h"
#include "model/lab/running/lab.h"
#include "model/lab/statistics.h"

namespace soundcheck {

/// How presets are tested. It applies to each alike, and wins over a preset's own values.
struct Scenario {
    std::string model;
    std::vector<std::string> players; ///< None means each preset's own.
    SeedPlan seeds;
    /// Sample until every headline interval is within ± this, or `seeds` is reached.
    std::optional<double> precision;
    KnobValues overrides; ///< The caps among them.
    std::vector<KnobChange> branch;
    std::optional<StartingState> start;
    std::string external; ///< An external game's manifest, which then stands in for `model`.

    bool operator==(const Scenario&) const = default;
};

/// One preset under one player.
struct Outcome {
    KnobValues knobs; ///< Preset, overrides and player, as differences from the defaults.
    RunSpec spec;     ///< What ran, with any common cap. Give it a seed to replay that run.
    BatchPtr batch;
    std::vector<Summary> summaries;      ///< By metric.
    std::vector<Difference> differences; ///< By metric. Empty for the baseline.
    std::string whyIdentical;            ///< Set if the headline is identical to the baseline's.
};

/// A player's headline less idle's, under one preset.
struct SkillGap {
    int preset = 0;
    int player = 0;
    Summary gap;
    Difference change; ///< From the baseline's gap. Unset for the baseline itself.
};

/// Presets × players on paired seeds. The first preset is the baseline.
struct Comparison {
    ModelDescription model;
    std::vector<Preset> presets;
    Scenario scenario;
    std::vector<Player> players;                ///< At least one.
    std::vector<std::vector<Outcome>> outcomes; ///< By player, then by preset.
    /// By preset: idle's runs, which skill gaps are measured from. Empty with only one player.
    std::vector<BatchPtr> idleBatches;
    std::vector<SkillGap> gaps;
    std::optional<double> timeCap; ///< Minutes, if the presets had to be given a common one.
    std::vector<std::string> warnings;
    bool final = true; ///< False while seeds are still filling in.

    int seedCount() const { return outcomes.front().front().batch->size(); }
    const SkillGap* findGap(int preset, int player) const;
};

using ComparisonPtr = std::shared_ptr<const Comparison>;

/// What every comparison and experiment starts from.
struct Question {
    const Model* model = nullptr;
    std::vector<Preset> presets; ///< The first is the baseline, or the one that is varied.
    Scenario scenario;

    bool operator==(const Question&) const = default;
};

struct Sampling {
    bool withDetail = true; ///< Keep series and falls, which charts need.
    /// If set, it is given estimates on fewer seeds while a slow comparison fills in.
    std::function<void(const Comparison&)> onEstimate;
};

/// With one preset there are summaries and no differences. Throws InputError and Cancelled.
Comparison compare(const Lab& lab, const Question& question, const Sampling& sampling = {});

/// Works out the summaries, differences and gaps from the batches, as after reading a workspace.
void analyse(Comparison& comparison);

/// A preset's values under a scenario and a player, as differences from the defaults.
KnobValues knobsUnder(const Registry& registry, const Preset& preset, const Scenario& scenario,
                      const Player& player);

} // namespace soundcheck
