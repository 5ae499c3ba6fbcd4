#pragma once

#include "model/api/run_result.h"

#include <string>
#include <string_view>

namespace soundcheck {

/// What a goal takes from its runs: the `of` of a goals file.
struct GoalStatistic {
    enum class Kind {
        Mean,
        Percentile,
        ShareAbove,
        ShareAtLeast,
        ShareBelow,
        ShareAtMost,
        ShareLost,
        ShareWon,
        ShareDrawn,
        ShareCapped,
        EveryEntry, ///< The win rate of each entry of the roster.
    };

    Kind kind = Kind::Mean;
    double level = 0; ///< The percentile from 0 to 100, or the value that a share is taken against.

    bool isShare() const { return kind != Kind::Mean && kind != Kind::Percentile; }
    bool isOverRoster() const { return kind == Kind::EveryEntry; }
    /// All do but the shares of runs by how they end, and the roster's win rates.
    bool readsMetric() const { return kind < Kind::ShareLost; }
    /// The ending that it counts, if it counts one that the game must state.
    RunEnding ending() const;
    bool operator==(const GoalStatistic&) const = default;
};

/// Reads "mean", "median", "p10", "share above 30", "share >= 30", "share lost" and the like.
/// Throws an InputError that lists the spellings.
GoalStatistic parseStatistic(std::string_view text);
/// As a goals file spells it.
std::string statisticText(const GoalStatistic& statistic);

} // namespace soundcheck
