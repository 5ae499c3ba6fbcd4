#pragma once

#include "model/lab/comparison.h"

// Adding seeds to a slow comparison until it has an answer.
namespace soundcheck {

/// Ripening stops before it would pass this many runs: about a minute of the full rules on two
/// cores. It counts runs and not seconds, so that every machine gives the same answer.
constexpr int mostRipeningRuns = 400;

/// Whether more seeds could not change any verdict on the headline or on a skill gap.
bool isDecided(const Comparison& comparison);

/// The most seeds that ripening would play, from the plan's own number.
int mostRipeningSeeds(const Comparison& plan);

/// Plays the scenario's seeds, and then doubles them until the comparison is decided or the cap is
/// reached. `onEstimate` is given the first seeds as they fill in, and then each doubling but the
/// last, which are marked final. Throws InputError and Cancelled.
Comparison compareUntilDecided(Lab lab, Question question, Sampling sampling);

} // namespace soundcheck
