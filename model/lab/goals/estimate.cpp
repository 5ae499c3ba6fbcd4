#include "model/lab/goals/estimate.h"

#include "model/lab/intervals.h"
#include "model/lab/statistics.h"

#include <boost/math/distributions/binomial.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace soundcheck {
namespace {

using Kind = GoalStatistic::Kind;
using Binomial = boost::math::binomial;

constexpr double infinity = std::numeric_limits<double>::infinity();
/// The chance that an interval misses on one given side.
constexpr double tailChance = 0.025;
constexpr int bisections = 60;

bool isCutShort(const Sample& sample, std::size_t run)
{
    const bool mayYetCome = sample.neverIsLate && std::isnan(sample.values[run]);
    return (sample.censored || mayYetCome) && sample.capped[run] != 0;
}

/// The least that each value can be. A time that did not come before the cap is at least the latest
/// that was seen. One that did not come in a whole run is `never`, or else that latest too.
std::vector<double> leastValues(const Sample& sample, std::optional<double> never)
{
    std::vector<double> least = sample.values;
    const double latest = std::accumulate(least.begin(), least.end(), missing,
                                          [](double a, double b) { return std::fmax(a, b); });
    for (std::size_t run = 0; sample.neverIsLate && run < least.size(); ++run) {
        if (std::isnan(least[run])) {
            least[run] = sample.capped[run] != 0 ? latest : never.value_or(latest);
        }
    }
    return least;
}

int absentIn(const Sample& sample)
{
    return static_cast<int>(
        std::ranges::count_if(sample.values, [](double value) { return std::isnan(value); }));
}

Estimate meanOf(const Sample& sample)
{
    const bool mayBeNegative =
        std::ranges::any_of(sample.values, [](double value) { return value < 0; });
    const Summary summary = summarise(Observations{.values = leastValues(sample, {}),
                                                   .always = sample.always,
                                                   .mayBeNegative = mayBeNegative});
    Estimate estimate{summary.mean, summary.low, summary.high, absentIn(sample)};
    if (summary.count == 1) {
        estimate.low = -infinity;
        estimate.high = infinity;
    }
    const bool isOpen = (sample.censored && std::ranges::count(sample.capped, 1) > 0) ||
                        (sample.neverIsLate && estimate.absent > 0);
    if (summary.count > 0 && isOpen) {
        estimate.high = infinity;
        estimate.atLeast = true;
    }
    return estimate;
}

/// The highest rank, from 1, whose value is very likely below the quantile. 0 if none is.
int rankBelow(int count, double share)
{
    const Binomial below(count, share);
    const auto ranks = std::views::iota(0, count);
    const auto isSafe = [&](int rank) { return boost::math::cdf(below, rank) <= tailChance; };
    return static_cast<int>(std::ranges::partition_point(ranks, isSafe) - ranks.begin());
}

Estimate percentileOf(const Sample& sample, double share)
{
    std::vector<double> least;
    std::vector<double> most;
    const std::vector<double> values = leastValues(sample, infinity);
    for (std::size_t run = 0; run < values.size(); ++run) {
        if (const double value = values[run]; !std::isnan(value)) {
            least.push_back(value);
            most.push_back(isCutShort(sample, run) ? infinity : value);
        }
    }
    Estimate estimate{.absent = absentIn(sample)};
    if (least.empty()) {
        return estimate;
    }
    std::ranges::sort(least);
    std::ranges::sort(most);
    const int count = static_cast<int>(least.size());
    const int fromBottom = rankBelow(count, share);
    const int fromTop = rankBelow(count, 1 - share);
    estimate.value = quantile(least, share);
    estimate.low = fromBottom > 0 ? least[fromBottom - 1] : -infinity;
    estimate.high = fromTop > 0 ? most[count - fromTop] : infinity;
    estimate.atLeast = fromTop > 0 && estimate.high > least[count - fromTop];
    return estimate;
}

bool passes(const GoalStatistic& statistic, double value, const Sample& sample, std::size_t run)
{
    switch (statistic.kind) {
    case Kind::ShareAbove:
        return value > statistic.level;
    case Kind::ShareAtLeast:
        return value >= statistic.level;
    case Kind::ShareBelow:
        return value < statistic.level;
    case Kind::ShareAtMost:
        return value <= statistic.level;
    case Kind::ShareCapped:
        return sample.capped[run] != 0;
    default:
        return sample.capped[run] == 0 &&
               statistic.ending() ==
                   (sample.endings.empty() ? RunEnding::Lost : sample.endings[run]);
    }
}

Estimate shareOf(const GoalStatistic& statistic, const Sample& sample)
{
    int seen = 0;
    int surely = 0;
    int perhaps = 0;
    const std::vector<double> values = leastValues(sample, infinity);
    for (std::size_t run = 0; run < values.size(); ++run) {
        const bool asSeen = passes(statistic, values[run], sample, run);
        const bool ifLonger =
            isCutShort(sample, run) ? passes(statistic, infinity, sample, run) : asSeen;
        seen += asSeen ? 1 : 0;
        surely += asSeen && ifLonger ? 1 : 0;
        perhaps += asSeen || ifLonger ? 1 : 0;
    }
    const auto count = static_cast<double>(sample.values.size());
    return {.value = seen / count,
            .low = rateInterval(surely, count, 2 * tailChance).low,
            .high = rateInterval(perhaps, count, 2 * tailChance).high,
            .absent = statistic.readsMetric() ? absentIn(sample) : 0,
            .atLeast = perhaps > seen,
            .atMost = surely < seen};
}

/// How each run pulls on the statistic. Two statistics are correlated as their pulls are.
std::vector<double> pullsOf(const GoalStatistic& statistic, const Sample& sample, double figure)
{
    std::vector<double> pulls;
    const std::vector<double> values =
        leastValues(sample, statistic.kind == Kind::Mean ? std::nullopt : std::optional(infinity));
    for (std::size_t run = 0; run < values.size(); ++run) {
        const double value = values[run];
        if (statistic.isShare()) {
            pulls.push_back(passes(statistic, value, sample, run) ? 1 : 0);
        } else if (!std::isnan(value)) {
            const double side = value > figure ? 1 : 0;
            pulls.push_back(statistic.kind == Kind::Mean ? value : side);
        }
    }
    return pulls;
}

/// `doubt` is taken off a positive covariance, as a continuity correction.
double correlationOf(const std::vector<double>& first, const std::vector<double>& second,
                     double doubt)
{
    const auto count = static_cast<double>(first.size());
    const double firstMean = std::accumulate(first.begin(), first.end(), 0.0) / count;
    const double secondMean = std::accumulate(second.begin(), second.end(), 0.0) / count;
    double products = 0;
    double firstSquares = 0;
    double secondSquares = 0;
    for (std::size_t run = 0; run < first.size(); ++run) {
        products += (first[run] - firstMean) * (second[run] - secondMean);
        firstSquares += (first[run] - firstMean) * (first[run] - firstMean);
        secondSquares += (second[run] - secondMean) * (second[run] - secondMean);
    }
    const double scale = std::sqrt(firstSquares * secondSquares);
    const double shared = products > 0 ? std::max(0.0, products - doubt) : products;
    return scale > 0 ? std::clamp(shared / scale, -1.0, 1.0) : 0;
}

/// Two estimates from the same seeds.
struct Pair {
    Estimate subject;
    Estimate reference;
    double correlation = 0;

    /// The subject less a multiple of the reference.
    Estimate less(double multiple) const
    {
        const double sign = multiple < 0 ? -1 : 1;
        const auto reach = [&](double own, double other) {
            other *= std::abs(multiple);
            if (!std::isfinite(own) || !std::isfinite(other)) {
                return infinity;
            }
            const double shared = 2 * sign * correlation * own * other;
            return std::sqrt(std::max(0.0, own * own + other * other - shared));
        };
        const double above = reference.high - reference.value;
        const double below = reference.value - reference.low;
        const double value = subject.value - multiple * reference.value;
        return {value, value - reach(subject.value - subject.low, sign > 0 ? above : below),
                value + reach(subject.high - subject.value, sign > 0 ? below : above)};
    }

    /// The estimate with what is known of the two samples' caps and absences.
    Estimate marked(Estimate estimate) const
    {
        estimate.absent = std::max(subject.absent, reference.absent);
        estimate.atLeast = subject.atLeast || reference.atMost;
        estimate.atMost = subject.atMost || reference.atLeast;
        return estimate;
    }
};

/// Fieller's method takes Student's interval, with no allowance for skew.
void makeSymmetric(Estimate& mean, const Sample& sample)
{
    const Moments moments = momentsOf(leastValues(sample, {}));
    if (moments.sd > 0 && sample.always == 0) {
        const double reach =
            criticalValue(moments.count, 2 * tailChance) * moments.sd / std::sqrt(moments.count);
        mean.low = mean.value - reach;
        mean.high = mean.atLeast ? infinity : mean.value + reach;
    }
}

Pair pairOf(const GoalStatistic& statistic, Sample& subject, Sample& reference)
{
    const bool keepsEveryRun =
        statistic.isShare() || (subject.neverIsLate && reference.neverIsLate);
    if (!keepsEveryRun) {
        subject.neverIsLate = reference.neverIsLate = false;
    }
    for (std::size_t run = 0; !keepsEveryRun && run < subject.values.size(); ++run) {
        if (std::isnan(subject.values[run]) || std::isnan(reference.values[run])) {
            subject.values[run] = missing;
            reference.values[run] = missing;
        }
    }
    Pair pair{estimateOf(statistic, subject), estimateOf(statistic, reference)};
    if (!std::isfinite(pair.subject.value) || !std::isfinite(pair.reference.value)) {
        pair.subject.value = pair.reference.value = missing; // No sum can be done with never.
        return pair;
    }
    if (statistic.kind == Kind::Mean) {
        makeSymmetric(pair.subject, subject);
        makeSymmetric(pair.reference, reference);
    }
    // Newcombe's correction, for pulls that are only 0 or 1.
    const double doubt =
        statistic.kind == Kind::Mean ? 0.5 * subject.always * reference.always : 0.5;
    pair.correlation = correlationOf(pullsOf(statistic, subject, pair.subject.value),
                                     pullsOf(statistic, reference, pair.reference.value), doubt);
    return pair;
}

Estimate negated(const Estimate& estimate)
{
    return {-estimate.value, -estimate.high,  -estimate.low,
            estimate.absent, estimate.atMost, estimate.atLeast};
}

/// The lowest ratio that the pair allows. The reference's interval is above zero.
double lowestRatio(const Pair& pair)
{
    const double least = pair.subject.low;
    double outside = least / (least < 0 ? pair.reference.low : pair.reference.high);
    double inside = pair.subject.value / pair.reference.value;
    for (int step = 0; step < bisections && std::isfinite(outside); ++step) {
        const double middle = std::midpoint(outside, inside);
        (pair.less(middle).low > 0 ? outside : inside) = middle;
    }
    return outside;
}

} // namespace

Estimate estimateOf(const GoalStatistic& statistic, const Sample& sample)
{
    if (statistic.isShare()) {
        return shareOf(statistic, sample);
    }
    return statistic.kind == Kind::Mean ? meanOf(sample)
                                        : percentileOf(sample, statistic.level / 100);
}

Estimate differenceOf(const GoalStatistic& statistic, Sample subject, Sample reference)
{
    const Pair pair = pairOf(statistic, subject, reference);
    Estimate estimate = pair.marked(pair.less(1));
    if (statistic.kind == Kind::Mean && std::isfinite(estimate.value)) {
        const Difference change =
            differenceBetween({.values = leastValues(reference, {}), .always = reference.always},
                              {.values = leastValues(subject, {}), .always = subject.always});
        estimate.low = std::isfinite(estimate.low) ? change.low : estimate.low;
        estimate.high = std::isfinite(estimate.high) ? change.high : estimate.high;
    }
    return estimate;
}

Estimate ratioOf(const GoalStatistic& statistic, Sample subject, Sample reference)
{
    Pair pair = pairOf(statistic, subject, reference);
    if (pair.reference.value < 0) {
        pair = {negated(pair.subject), negated(pair.reference), pair.correlation};
    }
    if (std::isnan(pair.reference.value) || pair.reference.value == 0) {
        return pair.marked({});
    }
    const double value = pair.subject.value / pair.reference.value;
    if (pair.reference.low <= 0) {
        return pair.marked({value, -infinity, infinity});
    }
    const Pair mirrored{negated(pair.subject), pair.reference, -pair.correlation};
    return pair.marked({value, lowestRatio(pair), -lowestRatio(mirrored)});
}

int fewestSeedsFor(const GoalStatistic& statistic)
{
    if (statistic.kind != Kind::Percentile) {
        return statistic.isShare() ? 1 : 2;
    }
    constexpr double mostWorthNaming = 1e9;
    const double likelierSide = std::max(statistic.level, 100 - statistic.level) / 100;
    const double needed = std::abs(std::log(tailChance) / std::log(likelierSide));
    return static_cast<int>(std::ceil(std::min(needed, mostWorthNaming)));
}

} // namespace soundcheck
