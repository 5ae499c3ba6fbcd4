#include "model/lab/intervals.h"
#include "model/lab/statistics.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// The normal quantile for four chances in five of settling a real difference.
constexpr double settlingPower = 0.84;
constexpr double mostSeedsWorthNaming = 1e6;
/// A later look has at least this part of the first one's risk, which leaves room for three.
constexpr double laterLookClaims = 5;
/// Differences this small, against the values themselves, are rounding.
constexpr double roundingShare = 1e-12;

/// The seeds that gave a result under both presets.
struct Pairs {
    std::vector<double> before;
    std::vector<double> after;
    std::vector<double> changes;
    int failed = 0;
    int moreNever = 0; ///< The candidate's times that never came, less the baseline's.
    bool identical = true;
};

/// The least and the greatest value of both. Missing if there is none.
Interval rangeOf(const Observations& baseline, const Observations& candidate)
{
    Interval range;
    for (const Observations* side : {&baseline, &candidate}) {
        for (const double value : side->values) {
            range = {std::fmin(range.low, value), std::fmax(range.high, value)};
        }
    }
    return range;
}

/// A time that never came counts as the `latest` that was seen, which is the least it can be.
Pairs pairsOf(const Observations& baseline, const Observations& candidate, double latest,
              bool neverIsLate)
{
    Pairs pairs;
    for (int run = 0; run < std::ssize(baseline.values); ++run) {
        if (std::ranges::binary_search(baseline.failed, run) ||
            std::ranges::binary_search(candidate.failed, run)) {
            ++pairs.failed;
            continue;
        }
        double before = baseline.values[run];
        double after = candidate.values[run];
        pairs.identical = pairs.identical && std::isnan(before) == std::isnan(after);
        if (neverIsLate) {
            pairs.moreNever += (std::isnan(after) ? 1 : 0) - (std::isnan(before) ? 1 : 0);
            before = std::isnan(before) ? latest : before;
            after = std::isnan(after) ? latest : after;
        }
        if (const double change = after - before; !std::isnan(change)) {
            const bool same = std::abs(change) <= roundingShare * std::abs(before);
            pairs.identical = pairs.identical && same;
            pairs.before.push_back(before);
            pairs.after.push_back(after);
            pairs.changes.push_back(same ? 0 : change);
        }
    }
    return pairs;
}

/// Works out the interval of the mean change of two pairs or more.
class ChangeEstimate {
public:
    /// `always` is a rate's value when it happened, or 0.
    ChangeEstimate(const Pairs& pairs, double always, bool paired)
        : m_pairs(pairs),
          m_before(momentsOf(pairs.before)),
          m_after(momentsOf(pairs.after)),
          m_change(momentsOf(pairs.changes)),
          m_always(always),
          m_paired(paired),
          m_isYesOrNo(always > 0 && isYesOrNo(pairs.before, always) &&
                      isYesOrNo(pairs.after, always))
    {
    }

    Interval interval(double risk) const
    {
        if (m_isYesOrNo) {
            const Interval rate = m_paired ? pairedRates(risk) : independentRates(risk);
            return {rate.low * m_always, rate.high * m_always};
        }
        const Interval seen =
            m_paired ? meanInterval(m_change, risk)
                     : combined(meanInterval(m_before, risk), meanInterval(m_after, risk), 1);
        const double unseen = unseenShare(m_change.count, risk) * unseenChange();
        return {std::min(seen.low, m_change.mean - unseen),
                std::max(seen.high, m_change.mean + unseen)};
    }

    /// The pairs that would settle a change of the size seen, four times in five.
    double pairsToSettle(double risk) const
    {
        constexpr int manyRuns = 1000;
        const double sd = m_paired ? m_change.sd : std::hypot(m_before.sd, m_after.sd);
        const double ratio = (criticalValue(manyRuns, risk) + settlingPower) * sd / m_change.mean;
        const double forUnseen = -std::log(risk / 2) * unseenChange() / std::abs(m_change.mean);
        return std::max(ratio * ratio, forUnseen);
    }

private:
    /// A rare run that has not been seen may change by as much as two seeds differ. If no two do,
    /// the only scale is that of the values themselves.
    double unseenChange() const
    {
        if (const double apart = std::hypot(m_before.sd, m_after.sd); apart > 0) {
            return apart;
        }
        const double size = m_change.mean != 0 ? m_change.mean : m_before.mean;
        return size == 0 ? 1 : std::abs(size);
    }

    Interval pairedRates(double risk) const
    {
        const auto count = [this](double change) {
            return static_cast<int>(std::ranges::count(m_pairs.changes, change));
        };
        return pairedRateInterval(count(m_always), count(-m_always), m_change.count, risk);
    }

    Interval independentRates(double risk) const
    {
        const auto rateOf = [&](const std::vector<double>& values) {
            return rateInterval(static_cast<double>(std::ranges::count(values, m_always)),
                                m_change.count, risk);
        };
        return combined(rateOf(m_pairs.before), rateOf(m_pairs.after), m_always);
    }

    /// Newcombe's way of making one interval from those of two independent means.
    Interval combined(Interval before, Interval after, double scale) const
    {
        const double from = m_before.mean / scale;
        const double to = m_after.mean / scale;
        return {to - from - std::hypot(to - after.low, before.high - from),
                to - from + std::hypot(after.high - to, from - before.low)};
    }

    const Pairs& m_pairs;
    Moments m_before;
    Moments m_after;
    Moments m_change;
    double m_always;
    bool m_paired;
    bool m_isYesOrNo;
};

/// A failed run may have had any value: for a rate, 0 or 1, and otherwise one as far outside the
/// values seen as they are apart.
void allowForFailures(Difference& difference, Interval seen, double always)
{
    const double share =
        static_cast<double>(difference.failed) / (difference.failed + difference.pairs);
    const double apart =
        seen.high > seen.low ? seen.high - seen.low : std::max(1.0, std::abs(seen.low));
    const double worst = always > 0 ? always : 2 * apart;
    difference.low = std::lerp(difference.low, -worst, share);
    difference.high = std::lerp(difference.high, worst, share);
}

Verdict verdictOn(const Difference& difference, const Pairs& pairs)
{
    if (pairs.identical && pairs.failed == 0) {
        return Verdict::Identical;
    }
    // Those that never came were given the least time that they could have.
    if (difference.low > 0 && pairs.moreNever >= 0) {
        return Verdict::Higher;
    }
    return difference.high < 0 && pairs.moreNever <= 0 ? Verdict::Lower : Verdict::Unclear;
}

void markBounds(Difference& difference, const Observations& baseline, const Observations& candidate,
                int moreNever)
{
    const bool capHidesRise = candidate.cutShort + baseline.overstated > 0;
    const bool capHidesFall = baseline.cutShort + candidate.overstated > 0;
    const bool mayBeHigher = capHidesRise || moreNever > 0;
    const bool mayBeLower = capHidesFall || moreNever < 0;
    difference.withinCap = capHidesRise || capHidesFall;
    difference.atLeast = mayBeHigher && !mayBeLower;
    difference.atMost = mayBeLower && !mayBeHigher;
    if (baseline.allCapped && candidate.allCapped) {
        difference.allCapped = true;
        difference.verdict = Verdict::Unclear;
        difference.seedsToSettle.reset();
    }
}

/// The claims that a look on so many seeds counts for. They rise slowly enough that more seeds
/// still give a narrower interval.
double claimsOfLook(double seeds, int usualSeeds)
{
    return usualSeeds > 0 ? std::clamp(std::pow(seeds / usualSeeds, 2), 1.0, laterLookClaims) : 1;
}

/// Always a long step, since each look spends some of the risk.
std::optional<int> seedsWorthNaming(double needed, double played, int usualSeeds)
{
    if (!(needed <= mostSeedsWorthNaming)) {
        return std::nullopt;
    }
    needed = std::max({needed, 3 * played, 2.0 * usualSeeds});
    const double unit = std::pow(10, std::max(1.0, std::floor(std::log10(needed)) - 1));
    return static_cast<int>(std::ceil(needed / unit) * unit);
}

Difference differenceWhen(bool neverIsLate, const Observations& baseline,
                          const Observations& candidate, double claims)
{
    const auto seeds = static_cast<double>(baseline.values.size());
    const double firstRisk = firstLookRisk / std::max(1.0, claims);
    const double risk = firstRisk / claimsOfLook(seeds, baseline.usualSeeds);
    const double always = std::min(baseline.always, candidate.always);
    const Interval seen = rangeOf(baseline, candidate);
    const Pairs pairs = pairsOf(baseline, candidate, seen.high, neverIsLate);
    Difference result{.pairs = static_cast<int>(pairs.changes.size()),
                      .mean = momentsOf(pairs.changes).mean,
                      .failed = pairs.failed,
                      .toPercent = baseline.toPercent};
    const ChangeEstimate estimate(pairs, always, baseline.paired);
    if (result.pairs > 0 && !baseline.sources.empty() && baseline.sources == candidate.sources) {
        result.low = result.high = 0;
        result.verdict = Verdict::Identical;
    } else {
        if (result.pairs > 1) {
            const auto [low, high] = estimate.interval(risk);
            result.low = always > 0 ? std::max(low, -always) : low;
            result.high = always > 0 ? std::min(high, always) : high;
            allowForFailures(result, seen, always);
        }
        result.verdict = verdictOn(result, pairs);
    }
    if (result.verdict == Verdict::Unclear && result.pairs > 1 && result.failed == 0) {
        result.seedsToSettle = seedsWorthNaming(
            estimate.pairsToSettle(firstRisk / laterLookClaims) * seeds / result.pairs, seeds,
            baseline.usualSeeds);
    }
    markBounds(result, baseline, candidate, pairs.moreNever);
    return result;
}

} // namespace

Difference differenceBetween(const Observations& baseline, const Observations& candidate,
                             double claims)
{
    Difference result =
        differenceWhen(baseline.neverIsLate || candidate.neverIsLate, baseline, candidate, claims);
    const bool lacksValues = result.pairs + result.failed < std::ssize(baseline.values);
    if (!lacksValues || !(baseline.mayBeTime || candidate.mayBeTime)) {
        return result;
    }
    // Missing loot is none, and a missing time is the longest. Only what holds either way is said.
    if (const Difference asTime = differenceWhen(true, baseline, candidate, claims);
        asTime.verdict != result.verdict) {
        result.verdict = Verdict::Unclear;
        result.low = std::fmin(result.low, asTime.low);
        result.high = std::fmax(result.high, asTime.high);
        result.seedsToSettle.reset();
    }
    return result;
}

Difference pairedDifference(std::span<const double> baseline, std::span<const double> candidate,
                            double claims)
{
    return differenceBetween({.values = {baseline.begin(), baseline.end()}},
                             {.values = {candidate.begin(), candidate.end()}}, claims);
}

Difference pairedDifference(const Batch& baseline, const Batch& candidate,
                            const ModelDescription& model, int metric, double claims)
{
    return differenceBetween(observe(baseline, model, metric), observe(candidate, model, metric),
                             claims);
}

} // namespace soundcheck
