#pragma once

#include "model/games/coven_rush/playtest/playtest_run.h"

namespace soundcheck {

/// How fast a player gathers fighting value, in F a minute, with a 95% interval.
struct Growth {
    double mean = 0;
    double low = 0;
    double high = 0;
    double net = 0;     ///< With what fights cost her taken off.
    double minutes = 0; ///< That it was measured over.
};

/// What she gained, leaving out losses and the healing of wounds, as the siege model's player does.
/// Nothing for a run with fewer than two samples.
std::optional<Growth> growthOf(const PlaytestRun& run);

/// A model's named player, on the same scale.
struct Rung {
    std::string id;
    std::string play;
    double growth = 0;
};

/// "between fair play (2) and good play (5)". The rungs rise, and there is at least one.
std::string placeAmong(double growth, const std::vector<Rung>& rungs);
/// The same, and which players the interval leaves open.
std::string placementText(const Growth& growth, const std::vector<Rung>& rungs);

} // namespace soundcheck
