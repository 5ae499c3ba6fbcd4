#pragma once

#include "model/knobs/preset.h"
#include "model/lab/running/lab.h"
#include "model/lab/statistics.h"

#include <set>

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
    std::string metric;   ///< The headline, if it is not the model's first.
    std::string gapBase;  ///< Whom skill gaps are measured from, if not the model's first player.
    std::vector<OwnMeasure> measures; ///< The model must be one of measuredGame()'s for them.

    bool operator==(const Scenario&) const = default;
};

/// How often a category has one of its values.
struct CategoryShare {
    std::string value;
    Summary summary;
    Difference change; ///< From the baseline. Unset for the baseline itself.
};

/// One preset under one player.
struct Outcome {
    KnobValues knobs; ///< Preset, overrides and player, as differences from the defaults.
    RunSpec spec;     ///< What ran, with any common cap. Give it a seed to replay that run.
    BatchPtr batch;
    std::vector<Summary> summaries;      ///< By metric.
    std::vector<Difference> differences; ///< By metric. Empty for the baseline.
    std::string whyIdentical;            ///< Set if the headline is identical to the baseline's.
    /// By metric, for each category. Every outcome has the same values in the same order. The
    /// first, which changes most, is the one that `summaries` and `differences` describe.
    std::map<int, std::vector<CategoryShare>> shares;
    /// The other metrics that clearly differ from the baseline's, once their number is allowed
    /// for. The greatest change is first.
    std::vector<int> moved;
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
    int headline = 0;  ///< The metric that the verdict is about.
    /// The candidates that can differ from the baseline and from each other. They share the risk.
    int distinctCandidates = 0;
    int candidatesLeftOut = 0; ///< More that share it, and were decided on fewer seeds.

    int seedCount() const { return outcomes.front().front().batch->size(); }
    const SkillGap* findGap(int preset, int player) const;
    const MetricInfo& headlineInfo() const { return model.metrics[headline]; }
    /// The player whom skill gaps are measured from.
    const Player& gapBase() const;
    /// The metric's label, with a category's first value: "Ending “boss”".
    std::string labelOf(int metric) const;
    /// The headline of each run. For a category, 1 where it has its first value and otherwise 0.
    std::vector<double> headlineValues(const Batch& batch) const;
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
    /// The places of candidates that are not played. The others are judged as if they were.
    std::set<int> leftOut;
};

/// With one preset there are summaries and no differences. Throws InputError and Cancelled.
Comparison compare(const Lab& lab, const Question& question, const Sampling& sampling = {});

/// Those that the model can tell from the baseline and from each other. A plan will do.
int countDistinctCandidates(const Comparison& comparison);

/// Works out the summaries, differences and gaps from the batches, as after reading a workspace.
void analyse(Comparison& comparison);

/// A preset's values under a scenario and a player, as differences from the defaults.
KnobValues knobsUnder(const Registry& registry, const Preset& preset, const Scenario& scenario,
                      const Player& player);

} // namespace soundcheck
