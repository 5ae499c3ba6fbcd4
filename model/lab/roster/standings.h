#pragma once

#include "model/lab/intervals.h"
#include "model/lab/roster/win_rates.h"

// What a table of fights says about the entries.
namespace soundcheck {

enum class PickAdvice { Unclear, Must, Never };

/// "must", "never" or nothing.
std::string_view nameOf(PickAdvice pick);

struct EntryStanding {
    Summary winRate;
    double rating = missing; ///< In Elo points. The roster's mean is 0.
    Interval ratingRange;    ///< A side is missing if the fights leave it open.
    double mix = missing;    ///< Its share of the equilibrium.
    Interval mixRange;
    PickAdvice pick = PickAdvice::Unclear;
};

/// Each beats the next, and the last beats the first.
using CounterCircle = std::vector<int>;

struct Standings {
    std::vector<EntryStanding> entries; ///< In the roster's order.
    std::vector<int> order;             ///< The strongest first.
    Summary firstSide;
    /// The shortest through each entry, from the strongest down, with no win in two of them.
    std::vector<CounterCircle> circles;
    int pairsInDoubt = 0; ///< Those whose 95% interval holds 50%.
};

/// Rates, ratings and the mix, with no picks or circles.
Standings standingsOf(const FightTable& table);
/// Adds the picks, the mix's ranges and the circles, as far as the fights support them.
/// Throws Cancelled.
void addClaims(const Lab& lab, const FightTable& table, Standings& standings);

} // namespace soundcheck
