#pragma once

#include "model/lab/experiments/rank_factors.h"
#include "model/lab/experiments/sensitivity.h"
#include "model/lab/running/failures.h"

namespace soundcheck {

/// How hard a ranking looks. The seeds of each point are the scenario's.
struct RankEffort {
    int trajectories = 10;
    int leaders = 6; ///< The knobs that get Sobol indices. With 0 there is only the screening.
    int samples = 512;
    int spanPercent =
        25; ///< How far each rule moves from the preset's value, unless ranges are given.

    bool operator==(const RankEffort&) const = default;
};

/// The least and the most that may be asked for.
constexpr std::pair<RankEffort, RankEffort> effortLimits{{2, 0, 8, 1}, {1000, 20, 100'000, 1000}};

/// Whether there are too many knobs to move one at a time. With no ranges, those are the game's
/// rules.
bool ranksInGroups(const ModelDescription& model, const std::vector<KnobRange>& ranges);
/// What suits the model's speed and the number of knobs.
RankEffort usualEffort(const ModelDescription& model, const std::vector<KnobRange>& ranges);
int usualRankSeeds(const ModelDescription& model, const std::vector<KnobRange>& ranges);

struct RankRequest {
    Question question;             ///< With no players named, those of the skill gap play.
    std::vector<KnobRange> ranges; ///< None means every game rule that the model reads.
    int metric = 0;
    RankEffort effort;

    bool operator==(const RankRequest&) const = default;
};

/// Which knobs matter for one readout.
struct RankOutcome {
    Readout readout;
    std::vector<Screening> screenings; ///< By factor.
    std::vector<int> order;            ///< The factors, from the one that matters most.
    SobolIndices indices;              ///< By leader.
};

struct Ranking {
    Testbed testbed;
    RankEffort effort;
    std::vector<KnobRange> askedRanges;
    std::vector<RankFactor> factors;
    /// The first player's metric, and then each other player's gap over it.
    std::vector<RankOutcome> outcomes;
    std::vector<int> leaders;         ///< Among the factors.
    std::vector<std::string> whyNone; ///< By factor: why it did nothing, if the model can say.
    int sobolSeeds = 0;               ///< At each point.
    std::int64_t screenedRuns = 0;
    std::int64_t cappedRuns = 0; ///< Of those.
    Failures failures;

    bool isInGroups() const { return ranksInGroups(testbed.description(), askedRanges); }
    /// Adds to the screening's counts.
    void count(const std::vector<VariationRuns>& runs);
    /// At most: there may turn out to be fewer leaders.
    Workload workload() const;
    const Knob& knobOf(int factor) const;
};

/// The ranking before any run. Throws an InputError.
Ranking planRanking(const RankRequest& request);
/// A screening of every factor, by Morris's method or in groups, and then Sobol indices for the
/// leaders, with the other knobs at the preset's values. Throws Cancelled.
Ranking runRanking(const Lab& lab, Ranking plan);

} // namespace soundcheck
