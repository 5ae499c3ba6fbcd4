#include "model/lab/roster/standings.h"

#include "model/lab/roster/equilibrium.h"
#include "model/lab/running/parallel.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace soundcheck {
namespace {

/// A pair of which no fight came through counts as even.
RateMatrix ratesOf(const FightTable& table)
{
    RateMatrix rates(table.size(), std::vector<double>(table.size(), 0.5));
    for (int one = 0; one < table.size(); ++one) {
        for (int other = 0; other < one; ++other) {
            const double rate = pairRate(table, one, other).mean;
            rates[one][other] = std::isnan(rate) ? 0.5 : rate;
            rates[other][one] = 1 - rates[one][other];
        }
    }
    return rates;
}

void addRatings(const RateMatrix& rates, double fightsEach, std::vector<EntryStanding>& entries)
{
    // Each entry is given one draw more, so that a perfect record has a finite rating.
    const auto others = static_cast<double>(rates.size() - 1);
    std::vector<double> tempered;
    for (const std::vector<double>& row : rates) {
        const double rate = (std::accumulate(row.begin(), row.end(), 0.0) - 0.5) / others;
        tempered.push_back(std::lerp(rate, 0.5, 1 / (fightsEach + 1)));
    }
    const std::vector<double> ratings = ratingsFor(tempered);
    for (int index = 0; index < std::ssize(entries); ++index) {
        EntryStanding& entry = entries[index];
        entry.rating = ratings[index];
        entry.ratingRange = {ratingAt(ratings, index, entry.winRate.low),
                             ratingAt(ratings, index, entry.winRate.high)};
    }
}

/// Marsaglia and Tsang's draw from the gamma distribution.
double gammaDraw(double shape, const Draw& draw)
{
    if (shape <= 0) {
        return 0;
    }
    if (shape < 1) {
        return gammaDraw(shape + 1, draw.of(0)) * std::pow(1 - draw.unit(), 1 / shape);
    }
    const double mode = shape - 1.0 / 3;
    for (std::uint64_t attempt = 1;; ++attempt) {
        const Draw one = draw.of(attempt);
        const double normal = std::sqrt(-2 * std::log(1 - one.unit())) *
                              std::cos(2 * std::numbers::pi * one.of(1).unit());
        const double root = 1 + normal / std::sqrt(9 * mode);
        const double cube = root * root * root;
        if (cube > 0 && std::log(1 - one.of(2).unit()) <
                            normal * normal / 2 + mode * (1 - cube + std::log(cube))) {
            return mode * cube;
        }
    }
}

/// One entry's fights against another, from both sides.
struct PairRecord {
    int one = 0;
    int other = 0;
    double won = 0;
    double drawn = 0;
    double lost = 0;
    double failed = 0;

    void add(double score)
    {
        if (std::isnan(score) || score == 0.5) {
            ++(score == 0.5 ? drawn : failed);
        } else {
            won += score;
            lost += 1 - score;
        }
    }

    /// A true rate that these fights might have come from, by Jeffreys's prior. The failed fights
    /// all go one way.
    double plausibleRate(const Draw& draw) const
    {
        const double failedWins = draw.chance(0.5) ? failed : 0;
        const double wins = gammaDraw(won + failedWins + 0.5, draw.of(1));
        const double draws = gammaDraw(drawn, draw.of(2));
        const double losses = gammaDraw(lost + failed - failedWins + 0.5, draw.of(3));
        return (wins + draws / 2) / (wins + draws + losses);
    }
};

std::vector<PairRecord> recordsOf(const FightTable& table)
{
    std::vector<PairRecord> records;
    for (int one = 0; one < table.size(); ++one) {
        for (int other = 0; other < one; ++other) {
            PairRecord& record = records.emplace_back(PairRecord{one, other});
            for (const double score : table.at(one, other).scores) {
                record.add(score);
            }
            for (const double score : table.at(other, one).scores) {
                record.add(1 - score);
            }
        }
    }
    return records;
}

/// The equilibria of many matrices that the fights leave plausible, by entry. A pick is claimed
/// only if they all agree, so there are more for more entries.
std::vector<std::vector<double>> plausibleMixes(Lab lab, const FightTable& table)
{
    const int count = std::max(400, 40 * table.size());
    const std::vector<PairRecord> records = recordsOf(table);
    std::vector<std::vector<double>> shares(table.size(), std::vector<double>(count));
    lab.onProgress = nullptr;
    forEachInParallel(lab, count, [&](std::int64_t sample) {
        RateMatrix rates(table.size(), std::vector<double>(table.size(), 0.5));
        const Draw draw(sample, LabPurpose::Experiment);
        for (const PairRecord& pair : records) {
            rates[pair.one][pair.other] = pair.plausibleRate(draw.of(pair.one).of(pair.other));
            rates[pair.other][pair.one] = 1 - rates[pair.one][pair.other];
        }
        const std::vector<double> mix = equilibriumOf(rates);
        for (int entry = 0; entry < table.size(); ++entry) {
            shares[entry][sample] = mix[entry];
        }
    });
    return shares;
}

/// The least that each entry's rate against each other can be, with all the pairs sharing the risk.
RateMatrix leastRates(const FightTable& table)
{
    const double risk = usualRisk / (table.size() * (table.size() - 1) / 2.0);
    RateMatrix least(table.size(), std::vector<double>(table.size()));
    for (int one = 0; one < table.size(); ++one) {
        for (int other = 0; other < one; ++other) {
            const Summary rate = pairRate(table, one, other, risk);
            least[one][other] = std::fmax(0, rate.low);
            least[other][one] = std::fmax(0, 1 - rate.high);
        }
    }
    return least;
}

/// The shortest circle of clear wins through an entry, or nothing.
CounterCircle circleThrough(const RateMatrix& least, int start)
{
    std::vector<int> beatenBy(least.size(), -1);
    std::vector<int> reached{start};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const int one = reached[next];
        if (least[one][start] > 0.5) {
            CounterCircle circle;
            for (int link = one; link >= 0; link = beatenBy[link]) {
                circle.insert(circle.begin(), link);
            }
            return circle;
        }
        for (int other = 0; other < std::ssize(least); ++other) {
            if (least[one][other] > 0.5 && beatenBy[other] < 0) {
                beatenBy[other] = one;
                reached.push_back(other);
            }
        }
    }
    return {};
}

std::vector<CounterCircle> circlesOf(const FightTable& table, const std::vector<int>& order)
{
    RateMatrix least = leastRates(table);
    std::vector<CounterCircle> circles;
    for (const int entry : order) {
        if (CounterCircle circle = circleThrough(least, entry); !circle.empty()) {
            for (std::size_t link = 0; link < circle.size(); ++link) {
                least[circle[link]][circle[(link + 1) % circle.size()]] = 0;
            }
            circles.push_back(std::move(circle));
        }
    }
    return circles;
}

} // namespace

std::string_view nameOf(PickAdvice pick)
{
    return pick == PickAdvice::Must ? "must" : pick == PickAdvice::Never ? "never" : "";
}

Standings standingsOf(const FightTable& table)
{
    const RateMatrix rates = ratesOf(table);
    const std::vector<double> mix = equilibriumOf(rates);
    const std::vector<Summary> winRates = entryRates(table);
    Standings standings{.order = orderByRate(winRates), .firstSide = firstSideRate(table)};
    for (int entry = 0; entry < table.size(); ++entry) {
        standings.entries.push_back({.winRate = winRates[entry], .mix = mix[entry]});
        for (int other = 0; other < entry; ++other) {
            const Summary rate = pairRate(table, entry, other);
            standings.pairsInDoubt += rate.low > 0.5 || rate.high < 0.5 ? 0 : 1;
        }
    }
    addRatings(rates, 2.0 * static_cast<double>(table.counts().fights) / table.size(),
               standings.entries);
    return standings;
}

void addClaims(const Lab& lab, const FightTable& table, Standings& standings)
{
    if (table.at(0, 1).seeds.only) {
        return;
    }
    const std::vector<std::vector<double>> mixes = plausibleMixes(lab, table);
    for (int index = 0; index < table.size(); ++index) {
        EntryStanding& entry = standings.entries[index];
        const std::vector<double>& shares = mixes[index];
        entry.mixRange = {std::min(entry.mix, quantile(shares, usualRisk / 2)),
                          std::max(entry.mix, quantile(shares, 1 - usualRisk / 2))};
        if (entry.mix > 0 && std::ranges::min(shares) > 0) {
            entry.pick = PickAdvice::Must;
        } else if (entry.mix == 0 && std::ranges::max(shares) == 0) {
            entry.pick = PickAdvice::Never;
        }
    }
    standings.circles = circlesOf(table, standings.order);
}

} // namespace soundcheck
