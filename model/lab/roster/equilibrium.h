#pragma once

#include <vector>

namespace soundcheck {

/// How often each entry beats each other. A rate and its mirror image add up to 1.
using RateMatrix = std::vector<std::vector<double>>;

/// The shares in which to pick the entries so that no entry wins more than half its fights against
/// the mix. If several mixes do that, it is one of them.
std::vector<double> equilibriumOf(const RateMatrix& rates);

/// Bradley and Terry's ratings, in Elo points round 0, that give the entries these mean win rates
/// against each other. The rates must be strictly between 0 and 1.
std::vector<double> ratingsFor(const std::vector<double>& winRates);
/// The rating at which an entry would have this win rate against the others as they are rated.
/// `missing` for a rate of 0 or 1.
double ratingAt(const std::vector<double>& ratings, int entry, double winRate);
/// How often an entry that is rated so far above another should beat it.
double expectedRate(double lead);

} // namespace soundcheck
