#pragma once

#include "model/games/coven_rush/siege/state.h"

// The option under which distance costs the player time.
namespace soundcheck::siege {

/// How many areas she can visit between two waves.
double visitsPerWave(const Rules& rules);
/// Multiplies her growth: her visits against those at the reference size and speed.
double logisticsGrowthFactor(const Rules& rules);
/// Until both she and her posse are at a siege this far away.
double secondsToReach(const Rules& rules, double metres);

/// How a notional posse fares that leaves the soundsystem before this one as that one wakes.
struct PosseArrival {
    bool inTime = false; ///< By the first blow.
    bool saving = false; ///< By the fall, or there is none.
};

/// Nothing for a soundsystem that was never struck.
std::optional<PosseArrival> posseArrival(const Context& context, const State& state,
                                         std::size_t soundsystem);

} // namespace soundcheck::siege
