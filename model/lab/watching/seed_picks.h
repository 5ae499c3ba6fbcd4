#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

/// Runs worth watching, judged by the headline metric.
enum class SeedPick {
    Typical,     ///< Nearest to the preset's median, and to its median change from the baseline.
    Best,        ///< The preset's highest.
    Worst,       ///< Its lowest.
    MostChanged, ///< Furthest from the baseline's. For the baseline, from any candidate's.
};

/// The index of that run in the preset's batch. Ties go to the earliest. If there are any runs
/// `among`, it is one of those.
int pickRun(const Comparison& comparison, int player, int preset, SeedPick pick,
            std::span<const int> among = {});
Seed pickSeed(const Comparison& comparison, int player, int preset, SeedPick pick,
              std::span<const int> among = {});

} // namespace soundcheck
