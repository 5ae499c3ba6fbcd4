#pragma once

#include "model/lab/roster/fight_table.h"
#include "model/lab/statistics.h"

// Win rates from a table of fights. A draw or a stalemate is half a win. Every pairing weighs the
// same however many seeds it had, and an interval allows for either result of each failed fight.
namespace soundcheck {

constexpr double usualRisk = 0.05;

/// One entry against another, over both sides.
Summary pairRate(const FightTable& table, int one, int other, double risk = usualRisk);
/// One entry against all the others that it played, over both sides.
Summary entryRate(const FightTable& table, int entry, double risk = usualRisk);
std::vector<Summary> entryRates(const FightTable& table, double risk = usualRisk);
/// The places of the rates, the highest first.
std::vector<int> orderByRate(const std::vector<Summary>& rates);
/// How often the first side wins. 0.5 is no edge.
Summary firstSideRate(const FightTable& table);
/// An entry's rate in `after` less that in `before`, which played the same seeds.
Difference entryChange(const FightTable& before, const FightTable& after, int entry, double risk);

/// How much a pair's results have varied over these tables: near 0 if many fights all ended alike,
/// and 1 for a toss-up or a pair that has not been seen.
double spreadOfPair(std::span<const FightTable> tables, int one, int other);

/// The win rates that are wanted.
struct Band {
    double low = 0.45;
    double high = 0.55;

    bool holds(const Summary& rate) const { return rate.low >= low && rate.high <= high; }
    bool excludes(const Summary& rate) const { return rate.high < low || rate.low > high; }
    /// From 50% to the nearer end.
    double room() const { return std::min(0.5 - low, high - 0.5); }
    bool operator==(const Band&) const = default;
};

/// Throws an InputError unless every entry could be in it.
void checkBand(const Band& band);
/// The seeds for each pairing that could show an even roster to be inside the band.
int seedsToJudge(const Roster& roster, const Band& band);

} // namespace soundcheck
