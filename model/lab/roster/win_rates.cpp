#include "model/lab/roster/win_rates.h"

#include "model/base/error.h"
#include "model/lab/intervals.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soundcheck {
namespace {

/// Independent scores from 0 to 1, some of which may be missing.
using ScoreGroup = std::vector<double>;

ScoreGroup seenFromSecond(ScoreGroup scores)
{
    std::ranges::transform(scores, scores.begin(), [](double score) { return 1 - score; });
    return scores;
}

/// An entry's own scores, a group to each pairing that it played.
std::vector<ScoreGroup> groupsOfEntry(const FightTable& table, int entry)
{
    std::vector<ScoreGroup> groups;
    for (int other = 0; other < table.size(); ++other) {
        if (!table.at(entry, other).scores.empty()) {
            groups.push_back(table.at(entry, other).scores);
            groups.push_back(seenFromSecond(table.at(other, entry).scores));
        }
    }
    return groups;
}

/// All but the interval.
Summary pointSummary(const std::vector<ScoreGroup>& groups)
{
    std::vector<double> means;
    std::vector<double> all;
    for (const ScoreGroup& group : groups) {
        means.push_back(momentsOf(group).mean);
        all.insert(all.end(), group.begin(), group.end());
    }
    const Moments moments = momentsOf(all);
    return {.count = moments.count,
            .absent = static_cast<int>(all.size()) - moments.count,
            .mean = momentsOf(means).mean,
            .median = quantile(all, 0.5),
            .sd = moments.sd,
            .toPercent = 100};
}

/// Price and Bonett's bound on a mean of rates: two wins and two losses are shared out among the
/// groups, so that fights which all went one way still leave a doubt. `outward` is 1 for the upper
/// bound and -1 for the lower, and each failed fight is taken to have gone that way.
double boundOfMean(const std::vector<ScoreGroup>& groups, double outward, double critical)
{
    const auto count = static_cast<double>(groups.size());
    const double added = 2 / count;
    double centre = 0;
    double variance = 0;
    for (ScoreGroup group : groups) {
        std::ranges::replace_if(
            group, [](double score) { return std::isnan(score); }, outward > 0 ? 1 : 0);
        const Moments seen = momentsOf(group);
        const double weight = seen.count + 2 * added;
        const double mean = (seen.count * seen.mean + added) / weight;
        // One score shows no spread, and its distance from a half is an upper bound for it.
        const double spread = seen.count > 1 ? seen.sd : seen.mean - 0.5;
        const double squares = seen.count * (spread * spread + std::pow(seen.mean - mean, 2)) +
                               added * (mean * mean + (1 - mean) * (1 - mean));
        centre += mean / count;
        variance += squares / (weight * weight * count * count);
    }
    return std::clamp(centre + outward * critical * std::sqrt(variance), 0.0, 1.0);
}

Summary meanOfGroups(const std::vector<ScoreGroup>& groups, double risk)
{
    Summary summary = pointSummary(groups);
    if (summary.count > 0) {
        const double critical = criticalValue(summary.count + summary.absent, risk);
        summary.low = std::min(summary.mean, boundOfMean(groups, -1, critical));
        summary.high = std::max(summary.mean, boundOfMean(groups, 1, critical));
    }
    return summary;
}

/// Pairings that played one and the same seed share their luck, so they give no interval.
Summary meanOfPairings(const FightTable& table, const std::vector<ScoreGroup>& groups, double risk)
{
    return table.at(0, 1).seeds.only ? pointSummary(groups) : meanOfGroups(groups, risk);
}

} // namespace

Summary pairRate(const FightTable& table, int one, int other, double risk)
{
    const std::vector<ScoreGroup> sides{table.at(one, other).scores,
                                        seenFromSecond(table.at(other, one).scores)};
    Summary summary = pointSummary(sides);
    if (summary.count == 0 || table.at(one, other).seeds.only) {
        return summary;
    }
    double won = 0;
    for (const ScoreGroup& side : sides) {
        won = std::accumulate(side.begin(), side.end(), won, [](double sum, double score) {
            return std::isnan(score) ? sum : sum + score;
        });
    }
    const double fights = summary.count + summary.absent;
    summary.low = std::min(summary.mean, rateInterval(won, fights, risk).low);
    summary.high = std::max(summary.mean, rateInterval(won + summary.absent, fights, risk).high);
    return summary;
}

Summary entryRate(const FightTable& table, int entry, double risk)
{
    return meanOfPairings(table, groupsOfEntry(table, entry), risk);
}

std::vector<Summary> entryRates(const FightTable& table, double risk)
{
    std::vector<Summary> rates;
    rates.reserve(table.size());
    for (int entry = 0; entry < table.size(); ++entry) {
        rates.push_back(entryRate(table, entry, risk));
    }
    return rates;
}

std::vector<int> orderByRate(const std::vector<Summary>& rates)
{
    std::vector<int> order(rates.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](int entry) { return std::fmax(-1, rates[entry].mean); });
    return order;
}

Summary firstSideRate(const FightTable& table)
{
    std::vector<ScoreGroup> groups;
    for (int first = 0; first < table.size(); ++first) {
        for (int second = 0; second < table.size(); ++second) {
            if (first != second) {
                groups.push_back(table.at(first, second).scores);
            }
        }
    }
    return meanOfPairings(table, groups, usualRisk);
}

Difference entryChange(const FightTable& before, const FightTable& after, int entry, double risk)
{
    // A change from -1 to 1 is folded into a score from 0 to 1.
    std::vector<ScoreGroup> changes = groupsOfEntry(after, entry);
    const std::vector<ScoreGroup> earlier = groupsOfEntry(before, entry);
    for (std::size_t group = 0; group < changes.size(); ++group) {
        std::ranges::transform(changes[group], earlier[group], changes[group].begin(),
                               [](double now, double then) { return (now - then + 1) / 2; });
    }
    const Summary folded = meanOfPairings(after, changes, risk);
    Difference change{.pairs = folded.count,
                      .mean = 2 * folded.mean - 1,
                      .low = 2 * folded.low - 1,
                      .high = 2 * folded.high - 1,
                      .failed = folded.absent,
                      .toPercent = 100};
    if (change.failed == 0 && change.mean == 0 && folded.sd == 0) {
        change.verdict = Verdict::Identical;
    } else if (change.low > 0 || change.high < 0) {
        change.verdict = change.low > 0 ? Verdict::Higher : Verdict::Lower;
    }
    return change;
}

double spreadOfPair(std::span<const FightTable> tables, int one, int other)
{
    // Always from the same entry's side, so that both orders get exactly the same answer.
    const auto [first, second] = std::minmax(one, other);
    std::vector<double> scores;
    for (const FightTable& table : tables) {
        std::ranges::copy(table.at(first, second).scores, std::back_inserter(scores));
        std::ranges::copy(seenFromSecond(table.at(second, first).scores),
                          std::back_inserter(scores));
    }
    const Moments seen = momentsOf(scores);
    if (seen.count < 2) {
        return 1;
    }
    // One toss-up is added for what has not been seen.
    return std::min(
        1.0, 2 * std::sqrt((seen.sd * seen.sd * (seen.count - 1) + 0.25) / (seen.count + 1)));
}

void checkBand(const Band& band)
{
    if (band.low < 0 || band.high > 1) {
        throw InputError("A win rate is from 0 to 1. Write 0.45 for 45%.");
    }
    if (band.room() <= 0) {
        throw InputError(fmt::format("The win rates of a roster average 50%, so they cannot all be "
                                     "from {:g} to {:g}%. Give a band with 50% inside it.",
                                     100 * band.low, 100 * band.high));
    }
}

int seedsToJudge(const Roster& roster, const Band& band)
{
    constexpr double errorsInRoom = 5.5;
    constexpr double mostQuestions = 4;
    // No fight has a standard deviation above a half.
    const double fights = std::pow(0.5 * errorsInRoom / band.room(), 2);
    const double seeds = std::ceil(fights / (2 * std::max(1, roster.size() - 1)));
    return static_cast<int>(std::clamp(seeds, 4.0, mostQuestions * roster.seedsOfQuestion()));
}

} // namespace soundcheck
