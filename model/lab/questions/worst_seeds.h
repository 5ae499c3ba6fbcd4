#pragma once

#include "model/lab/questions/run_visits.h"

// What the worst seeds share: short rules over the fields of each run's `start` event, found on one
// set of seeds and kept only if they hold on another.
namespace soundcheck {

struct SeedCondition {
    enum class Test { Is, AtMost, AtLeast };

    std::string field;
    Test test = Test::Is;
    KnobValue value;

    bool holdsFor(const KnobValues& start) const;
    /// "nearestLegend is at most 310"
    std::string inWords() const;
};

/// Some of the fresh seeds.
struct SeedGroup {
    int seeds = 0;
    Summary worst;   ///< The share of them that are among the worst.
    Summary outcome; ///< Of the headline.
};

struct SeedRule {
    std::vector<SeedCondition> conditions; ///< All must hold.
    SeedGroup inside;
    SeedGroup outside;
    RunSpec example; ///< A bad run that it covers.

    std::string inWords() const;
    /// For a filter or a measure.
    std::string formula() const;
};

struct WorstSeeds {
    Coverage coverage; ///< Of the search. As many fresh seeds follow its own.
    MetricInfo metric;
    double threshold = missing; ///< The worst are at this or past it. Missing if none stands out.
    std::vector<std::string> facts;
    int rulesTried = 0; ///< On the fresh seeds.
    std::vector<SeedRule> rules;
};

/// For the first preset under the last player, by the scenario's headline. Throws an InputError if
/// the game does not say what its seeds start with, and Cancelled.
WorstSeeds findWorstSeeds(const Lab& lab, Question question);

/// Enough for a rule that covers a tenth of the seeds to show, where the model can afford that.
int usualSeedsForWorst(const ModelDescription& model);

} // namespace soundcheck
