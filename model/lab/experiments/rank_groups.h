#pragma once

#include "model/lab/experiments/rank.h"

// Screening hundreds of knobs in fewer runs than there are knobs.
namespace soundcheck {

/// The runs that screenInGroups() takes, if few of its suspects are tried alone.
std::int64_t runsInGroups(const Ranking& plan);

/// Moves all the factors at once, at random, to find a few suspects. Then it measures those on
/// fresh seeds, with the rest at the preset's values. Fills in each outcome's screenings.
void screenInGroups(const Lab& lab, Ranking& ranking);

} // namespace soundcheck
