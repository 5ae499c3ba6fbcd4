#pragma once

#include "model/games/coven_rush/full/bouts/setup.h"
#include "model/lab/running/lab.h"
#include "model/report/document/report.h"

// Every species against every other, to find where fighting value misjudges a counter.
namespace soundcheck::arena {

struct MatchupPlan {
    Level level = Adult;
    int count = 3; ///< On each side.
    SeedPlan seeds{2};
    std::vector<int> species; ///< None means all that the rules have, grouped by archetype.

    bool operator==(const MatchupPlan&) const = default;
};

/// One species as the party, against another as the enemies. Means are over the seeds.
struct Matchup {
    double lead = missing; ///< The party's F at the end, less the enemies'.
    double predicted = missing;
    double start = missing; ///< The F of the stronger side.
    double seconds = missing;
    int wins = 0;
    int stalemates = 0;

    /// How far the party did better than Lanchester predicts, as a percentage of `start`.
    double surprise() const { return 100 * (lead - predicted) / start; }
};

struct Matchups {
    MatchupPlan plan; ///< With its species filled in.
    /// By the party's place in `plan.species`, then the enemies'. A species never fights its own.
    std::vector<std::vector<Matchup>> cells;

    int size() const { return static_cast<int>(plan.species.size()); }
    std::string nameAt(int place) const;
    ArenaSetup setupAt(int row, int column) const;
};

/// `onRow` is given the table so far as each row is done. Throws InputError and Cancelled.
Matchups playMatchups(const Lab& lab, const Game& game, const KnobValues& knobs, MatchupPlan plan,
                      const std::function<void(const Matchups&)>& onRow = {});

Chart matchupChart(const Matchups& matchups, const std::string& preset);
/// These three are for a table that is complete.
std::vector<std::string> matchupFindings(const Matchups& matchups, const std::string& preset);
Table rankingTable(const Matchups& matchups, const std::string& preset);
/// A tidy row for each cell.
Table matchupSheet(const Matchups& matchups, const std::string& preset);

} // namespace soundcheck::arena
