#include "model/lab/statistics.h"

#include "model/base/text.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <array>

namespace soundcheck {
namespace {

constexpr double errorRate = 0.05;
/// The normal quantile for four chances in five of settling a real difference.
constexpr double settlingPower = 0.84;
constexpr double mostSeedsWorthNaming = 1e6;
/// Differences this small, against the values themselves, are rounding.
constexpr double roundingShare = 1e-12;

struct Moments {
    int count = 0;
    double mean = missing;
    double sd = missing;
};

std::vector<double> present(std::span<const double> values)
{
    std::vector<double> result(values.begin(), values.end());
    std::erase_if(result, [](double value) { return std::isnan(value); });
    return result;
}

Moments momentsOf(const std::vector<double>& values)
{
    Moments moments{.count = static_cast<int>(values.size())};
    if (values.empty()) {
        return moments;
    }
    // Measured from the first value, equal values give exactly themselves and no spread.
    double sum = 0;
    for (const double value : values) {
        sum += value - values.front();
    }
    moments.mean = values.front() + sum / moments.count;
    double squares = 0;
    for (const double value : values) {
        squares += (value - moments.mean) * (value - moments.mean);
    }
    if (moments.count > 1) {
        moments.sd = std::sqrt(squares / (moments.count - 1));
    }
    return moments;
}

/// Student's t, with Bonferroni's share of the error rate.
double criticalValue(int count, int candidates)
{
    if (count < 2) {
        return missing;
    }
    const boost::math::students_t distribution(count - 1);
    return boost::math::quantile(distribution, 1 - errorRate / 2 / std::max(1, candidates));
}

double halfWidth(const Moments& moments, int candidates)
{
    return criticalValue(moments.count, candidates) * moments.sd / std::sqrt(moments.count);
}

double roundedUpToTwoDigits(double value)
{
    const double unit = std::pow(10, std::max(1.0, std::floor(std::log10(value)) - 1));
    return std::ceil(value / unit) * unit;
}

std::optional<int> seedsToSettle(const Moments& moments, double seeds, int candidates)
{
    constexpr int manyRuns = 1000;
    const double ratio =
        (criticalValue(manyRuns, candidates) + settlingPower) * moments.sd / moments.mean;
    const double needed = ratio * ratio * seeds / moments.count;
    if (!std::isfinite(needed) || needed > mostSeedsWorthNaming) {
        return std::nullopt;
    }
    return static_cast<int>(roundedUpToTwoDigits(std::max(needed, 2 * seeds)));
}

} // namespace

std::string_view nameOf(Verdict verdict)
{
    constexpr std::array names{"higher", "lower", "unclear", "identical"};
    return names.at(static_cast<std::size_t>(verdict));
}

double quantile(std::vector<double> values, double share)
{
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) {
        return missing;
    }
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::ranges::nth_element(values, below);
    const double above =
        below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return *below + (above - *below) * (place - std::floor(place));
}

Summary summarise(std::span<const double> values)
{
    std::vector<double> known = present(values);
    const Moments moments = momentsOf(known);
    const double half = halfWidth(moments, 1);
    return {.count = moments.count,
            .absent = static_cast<int>(values.size()) - moments.count,
            .mean = moments.mean,
            .low = moments.mean - half,
            .high = moments.mean + half,
            .median = quantile(std::move(known), 0.5),
            .sd = moments.sd};
}

Summary summarise(const Batch& batch, const ModelDescription& model, int metric)
{
    Summary summary = summarise(batch.column(metric));
    summary.atLeast = model.metrics[metric].censored && batch.cappedCount() > 0;
    return summary;
}

Difference pairedDifference(std::span<const double> baseline, std::span<const double> candidate,
                            int candidates)
{
    std::vector<double> differences;
    bool identical = true;
    for (std::size_t run = 0; run < baseline.size(); ++run) {
        const double difference = candidate[run] - baseline[run];
        if (std::isnan(difference)) {
            identical = identical && std::isnan(baseline[run]) && std::isnan(candidate[run]);
        } else {
            const bool same = std::abs(difference) <= roundingShare * std::abs(baseline[run]);
            differences.push_back(same ? 0 : difference);
            identical = identical && same;
        }
    }
    const Moments moments = momentsOf(differences);
    const double half = identical ? 0 : halfWidth(moments, candidates);
    Difference result{moments.count, moments.mean, moments.mean - half, moments.mean + half};
    if (identical) {
        result.verdict = Verdict::Identical;
    } else if (result.low > 0) {
        result.verdict = Verdict::Higher;
    } else if (result.high < 0) {
        result.verdict = Verdict::Lower;
    } else {
        result.seedsToSettle =
            seedsToSettle(moments, static_cast<double>(baseline.size()), candidates);
    }
    return result;
}

Difference censored(Difference difference, const Batch& baseline, const Batch& candidate)
{
    const int capped = baseline.cappedCount() + candidate.cappedCount();
    difference.withinCap = difference.withinCap || capped > 0;
    const auto failed = std::ssize(baseline.failures) + std::ssize(candidate.failures);
    if (capped > 0 && capped + failed == baseline.size() + candidate.size()) {
        difference.allCapped = true;
        difference.verdict = Verdict::Unclear;
        difference.seedsToSettle.reset();
    }
    return difference;
}

Difference pairedDifference(const Batch& baseline, const Batch& candidate,
                            const ModelDescription& model, int metric, int candidates)
{
    std::vector<double> before = baseline.column(metric);
    std::vector<double> after = candidate.column(metric);
    // A seed that failed on one side says nothing on the other, not even that the two differ.
    for (const Batch* batch : {&baseline, &candidate}) {
        for (const RunFailure& failure : batch->failures) {
            before[failure.run] = after[failure.run] = missing;
        }
    }
    const Difference difference = pairedDifference(before, after, candidates);
    if (difference.pairs == 0 && !(baseline.failures.empty() && candidate.failures.empty())) {
        return {};
    }
    return model.metrics[metric].censored ? censored(difference, baseline, candidate) : difference;
}

std::string meanText(const Summary& summary)
{
    return (summary.atLeast ? "at least " : "") + roundedNumber(summary.mean);
}

std::string intervalText(double low, double high)
{
    if (std::isnan(low) || std::isnan(high)) {
        return "–";
    }
    const auto bound = [](double value) {
        return value < 0 ? signedNumber(value) : roundedNumber(value);
    };
    return bound(low) + " to " + bound(high);
}

} // namespace soundcheck
