#include "model/lab/statistics.h"

#include "model/lab/intervals.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace soundcheck {
namespace {

/// Missing values sort last, as a time that never came does.
double medianWithNever(std::vector<double> values, const std::vector<int>& failed)
{
    constexpr double never = std::numeric_limits<double>::infinity();
    std::ranges::replace_if(values, [](double value) { return std::isnan(value); }, never);
    for (const int run : failed) {
        values[run] = missing;
    }
    const double median = quantile(std::move(values), 0.5);
    return std::isfinite(median) ? median : missing;
}

Interval intervalOfMean(const Observations& runs, const Moments& moments)
{
    constexpr double risk = 0.05;
    if (moments.count < 2) {
        return {};
    }
    if (runs.always > 0 && (moments.sd == 0 || isYesOrNo(runs.values, runs.always))) {
        const double share = std::clamp(moments.mean / runs.always, 0.0, 1.0);
        const Interval rate = rateInterval(share * moments.count, moments.count, risk);
        return {rate.low * runs.always, rate.high * runs.always};
    }
    if (moments.sd == 0) {
        // Equal values show no spread, so the run not yet seen is taken to differ by their size.
        const double reach =
            unseenShare(moments.count, risk) * (moments.mean == 0 ? 1 : std::abs(moments.mean));
        return {moments.mean - reach, moments.mean + reach};
    }
    return meanInterval(moments, risk);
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
    const double part = place - std::floor(place);
    if (part == 0 || std::isinf(*below)) {
        return *below;
    }
    return *below + (*std::min_element(below + 1, values.end()) - *below) * part;
}

Summary summarise(const Observations& runs)
{
    const Moments moments = momentsOf(runs.values);
    Interval interval = intervalOfMean(runs, moments);
    if (interval.low < 0 && (!runs.mayBeNegative || runs.always > 0)) {
        interval.low = 0;
    }
    if (runs.always > 0 && interval.high > runs.always) {
        interval.high = runs.always;
    }
    return {.count = moments.count,
            .absent = static_cast<int>(runs.values.size()) - moments.count,
            .mean = moments.mean,
            .low = interval.low,
            .high = interval.high,
            .median = runs.neverIsLate ? medianWithNever(runs.values, runs.failed)
                                       : quantile(runs.values, 0.5),
            .sd = moments.sd,
            .atLeast = runs.cutShort > 0 && runs.overstated == 0,
            .withinCap = runs.overstated > 0,
            .toPercent = runs.toPercent};
}

Summary summarise(std::span<const double> values)
{
    return summarise(Observations{.values = {values.begin(), values.end()}});
}

Summary summarise(const Batch& batch, const ModelDescription& model, int metric)
{
    return summarise(observe(batch, model, metric));
}

} // namespace soundcheck
