#pragma once

#include "model/lab/comparison.h"

// Adding seeds to a slow comparison until it has an answer.
namespace soundcheck {

/// Ripening stops before it would pass this many runs: about a minute of the full rules on two
/// cores. It counts runs and not seconds, so that every machine gives the same answer.
constexpr int mostRipeningRuns = 600;

/// The most seeds that ripening would play, from the plan's own number, if no candidate is decided.
int mostRipeningSeeds(const Comparison& plan);

/// Looks at one question. Each has more seeds than the one before, and fewer candidates.
using Looks = std::vector<ComparisonPtr>;

/// Adds seeds until the headline and the skill gaps are decided, or the cap is reached. A candidate
/// that is decided gets no more. `onLooks` is given the first seeds as they fill in, which are not
/// marked final, and then each later stage but the last. Throws InputError and Cancelled.
Looks ripen(Lab lab, Question question, bool withDetail,
            const std::function<void(const Looks&)>& onLooks = {});

/// The same, with every candidate on the same seeds.
Comparison compareUntilDecided(Lab lab, Question question, bool withDetail);

} // namespace soundcheck
