#include "model/lab/experiments/sensitivity.h"

#include "model/lab/intervals.h"

#include <boost/math/distributions/fisher_f.hpp>
#include <boost/random/sobol.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

namespace soundcheck {
namespace {

constexpr double errorRate = 0.05;
/// A spread this small, against the effect itself, is the rounding of equal effects.
constexpr double roundingShare = 1e-9;
/// A factor has a direction if its effects cancel no more than this leaves.
constexpr double steadyShare = 0.8;

double meanOf(const SeedValues& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

SeedValues less(SeedValues values, const SeedValues& taken)
{
    std::ranges::transform(values, taken, values.begin(), std::minus());
    return values;
}

/// The product of two true means, without the bias that shared seeds give the product of the sample
/// means: a seed is never multiplied by itself.
double productOfMeans(const SeedValues& a, const SeedValues& b)
{
    const auto count = static_cast<double>(a.size());
    const double plain = meanOf(a) * meanOf(b);
    if (a.size() < 2) {
        return plain;
    }
    const double paired = std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / count;
    return (count * plain - paired) / (count - 1);
}

/// Two tests share the error rate: that the effects are large, and that they lean one way.
bool standsOut(std::span<const ElementaryEffect> effects, int factors)
{
    double sum = 0;
    double squares = 0;
    double variance = 0;
    double varianceSquares = 0;
    int seeds = std::numeric_limits<int>::max();
    for (const ElementaryEffect& effect : effects) {
        if (!std::isnan(effect.error)) {
            sum += effect.value;
            squares += effect.value * effect.value;
            variance += effect.error * effect.error;
            varianceSquares += std::pow(effect.error, 4);
            seeds = std::min(seeds, effect.seeds);
        }
    }
    if (varianceSquares == 0) {
        return true; // There is no noise, or with one seed no way to know of it.
    }
    // Satterthwaite's count of the effects that carry the noise.
    const double freedom = variance * variance / varianceSquares;
    const auto limit = [&](double numerator) {
        const boost::math::fisher_f distribution(numerator, freedom * (seeds - 1));
        return boost::math::quantile(distribution, 1 - errorRate / 2 / factors);
    };
    return squares / variance > limit(freedom) || sum * sum / variance > limit(1);
}

/// Keeps the seeds on which every output of the row is known.
SobolRow completeSeedsOf(const SobolRow& row)
{
    SobolRow kept{.mixed = std::vector<SeedValues>(row.mixed.size())};
    for (std::size_t seed = 0; seed < row.first.size(); ++seed) {
        const auto lacks = [seed](const SeedValues& values) { return std::isnan(values[seed]); };
        if (lacks(row.first) || lacks(row.second) || std::ranges::any_of(row.mixed, lacks)) {
            continue;
        }
        kept.first.push_back(row.first[seed]);
        kept.second.push_back(row.second[seed]);
        for (std::size_t factor = 0; factor < row.mixed.size(); ++factor) {
            kept.mixed[factor].push_back(row.mixed[factor][seed]);
        }
    }
    return kept;
}

/// The ratio of two means over the rows, with the delta method's interval.
VarianceShare shareOf(const std::vector<double>& parts, const std::vector<double>& wholes)
{
    const double whole = meanOf(wholes);
    if (!(whole > 0)) {
        return {};
    }
    const double ratio = meanOf(parts) / whole;
    std::vector<double> residuals(parts.size());
    std::ranges::transform(parts, wholes, residuals.begin(),
                           [&](double part, double each) { return (part - ratio * each) / whole; });
    const Summary error = summarise(residuals);
    const auto bounded = [](double share) { return std::clamp(share, 0.0, 1.0); };
    return {bounded(ratio), bounded(ratio + error.low), bounded(ratio + error.high)};
}

} // namespace

ElementaryEffect elementaryEffect(const SeedValues& before, const SeedValues& after, double share)
{
    const Difference difference = pairedDifference(before, after);
    if (difference.pairs == 0) {
        return {};
    }
    if (difference.verdict == Verdict::Identical) {
        return {0, difference.pairs > 1 ? 0 : missing, difference.pairs, false};
    }
    const double spread = summarise(less(after, before)).sd;
    const bool isRounding = spread < roundingShare * std::abs(difference.mean);
    const double error = isRounding ? 0 : spread / std::sqrt(difference.pairs);
    return {difference.mean / share, error / std::abs(share), difference.pairs, true};
}

std::string_view nameOf(Influence influence)
{
    constexpr std::array names{"clear", "within-noise", "none", "untested"};
    return names.at(static_cast<std::size_t>(influence));
}

int Screening::direction() const
{
    if (influence != Influence::Clear || std::abs(effect.mean) < steadyShare * size.mean) {
        return 0;
    }
    return effect.mean > 0 ? 1 : -1;
}

Screening screen(std::span<const ElementaryEffect> effects, int factors)
{
    std::vector<double> values;
    std::vector<double> sizes;
    std::vector<double> errors;
    for (const ElementaryEffect& effect : effects) {
        values.push_back(effect.value);
        sizes.push_back(std::abs(effect.value));
        errors.push_back(effect.error);
    }
    // The mean size of a normal error is this part of its standard deviation.
    const double sizeOfError = std::sqrt(2 / std::numbers::pi);
    Screening result{.size = summarise(sizes),
                     .effect = summarise(values),
                     .noise = sizeOfError * summarise(errors).mean};
    if (effects.size() == 1 && effects.front().seeds > 1) {
        const double reach =
            criticalValue(effects.front().seeds, errorRate) * effects.front().error;
        for (Summary* summary : {&result.size, &result.effect}) {
            summary->low = summary->mean - reach;
            summary->high = summary->mean + reach;
        }
    }
    result.size.low = std::max(result.size.low, 0.0);
    if (result.size.count == 0) {
        result.influence = Influence::Untested;
    } else if (std::ranges::none_of(effects, &ElementaryEffect::changedARun)) {
        result.influence = Influence::None;
    } else {
        const bool clear = result.size.mean > 0 && standsOut(effects, factors);
        result.influence = clear ? Influence::Clear : Influence::InNoise;
    }
    return result;
}

std::vector<std::vector<double>> spreadPoints(int count, int dimensions, int skipped)
{
    boost::random::sobol sequence(dimensions);
    sequence.seed(skipped);
    std::vector<std::vector<double>> points(count, std::vector<double>(dimensions));
    for (std::vector<double>& point : points) {
        std::ranges::generate(point, [&] { return static_cast<double>(sequence()) * 0x1p-64; });
    }
    return points;
}

SobolIndices sobolIndices(std::span<const SobolRow> rows, int factors)
{
    std::vector<SobolRow> kept;
    std::vector<double> means;
    std::vector<double> seedVariances;
    for (const SobolRow& row : rows) {
        if (SobolRow complete = completeSeedsOf(row); !complete.first.empty()) {
            means.push_back(meanOf(complete.second));
            seedVariances.push_back(std::pow(summarise(complete.second).sd, 2));
            kept.push_back(std::move(complete));
        }
    }
    SobolIndices indices{.alone = std::vector<VarianceShare>(factors),
                         .total = std::vector<VarianceShare>(factors),
                         .rows = static_cast<int>(kept.size())};
    if (kept.empty()) {
        return indices;
    }
    std::vector<double> variances;
    for (const SobolRow& row : kept) {
        const SeedValues apart = less(row.second, row.first);
        variances.push_back(productOfMeans(apart, apart) / 2);
    }
    const double centre = meanOf(means);
    for (int factor = 0; factor < factors; ++factor) {
        std::vector<double> alone;
        std::vector<double> total;
        for (const SobolRow& row : kept) {
            const SeedValues change = less(row.mixed[factor], row.first);
            alone.push_back(
                productOfMeans(less(row.second, SeedValues(change.size(), centre)), change));
            total.push_back(productOfMeans(change, change) / 2);
        }
        indices.alone[factor] = shareOf(alone, variances);
        indices.total[factor] = shareOf(total, variances);
    }
    indices.factorSd = std::sqrt(std::max(0.0, meanOf(variances)));
    indices.seedSd = std::sqrt(summarise(seedVariances).mean);
    return indices;
}

} // namespace soundcheck
