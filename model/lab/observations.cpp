#include "model/lab/observations.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

Observations runsOf(const Batch& batch, const ModelDescription& model, int metric)
{
    Observations runs{
        .values = batch.column(metric), .paired = model.deterministic, .sources = {&batch}};
    std::ranges::transform(batch.failures, std::back_inserter(runs.failed), &RunFailure::run);
    return runs;
}

} // namespace

bool isYesOrNo(std::span<const double> values, double always)
{
    return std::ranges::all_of(values, [always](double value) {
        return value == 0 || value == always || std::isnan(value);
    });
}

Observations observe(const Batch& batch, const ModelDescription& model, int metric)
{
    const MetricInfo& info = model.metrics[metric];
    Observations runs = runsOf(batch, model, metric);
    if (info.kind == MetricKind::Category) {
        std::ranges::fill(runs.values, missing);
    }
    if (info.kind == MetricKind::Rate) {
        runs.always = info.always;
        runs.toPercent = 100 / info.always;
    } else if (!info.isKindStated && isYesOrNo(runs.values)) {
        runs.always = 1;
    } else {
        runs.neverIsLate = info.kind == MetricKind::Duration;
        runs.mayBeTime = !info.isKindStated && !runs.neverIsLate;
    }
    // A headline that is a plain amount is a score, such as an arena's lead, and takes either sign.
    runs.mayBeNegative = (metric == 0 && info.kind == MetricKind::Amount && !info.censored) ||
                         std::ranges::any_of(runs.values, [](double value) { return value < 0; });
    if (info.censored) {
        runs.cutShort = batch.cappedCount();
        runs.allCapped =
            runs.cutShort > 0 && runs.cutShort + std::ssize(runs.failed) == batch.size();
    }
    return runs;
}

Observations observeShare(const Batch& batch, const ModelDescription& model, int metric,
                          double code)
{
    Observations runs = runsOf(batch, model, metric);
    for (double& value : runs.values) {
        value = value == code ? 1 : 0;
    }
    for (const int run : runs.failed) {
        runs.values[run] = missing;
    }
    runs.always = 1;
    runs.toPercent = 100;
    return runs;
}

Observations observeGap(Observations played, const Observations& weaker)
{
    std::ranges::transform(played.values, weaker.values, played.values.begin(), std::minus());
    std::vector<int> failed;
    std::ranges::set_union(played.failed, weaker.failed, std::back_inserter(failed));
    played.failed = std::move(failed);
    played.overstated = weaker.cutShort;
    played.allCapped = played.allCapped && weaker.allCapped;
    played.always = 0;
    played.neverIsLate = played.mayBeTime = false;
    played.mayBeNegative = true;
    played.sources.insert(played.sources.end(), weaker.sources.begin(), weaker.sources.end());
    return played;
}

void inferRates(std::vector<MetricInfo>& metrics, std::span<const BatchPtr> batches)
{
    for (int metric = 0; metric < std::ssize(metrics); ++metric) {
        MetricInfo& info = metrics[metric];
        if (info.isKindStated ||
            (info.kind != MetricKind::Amount && info.kind != MetricKind::Rate)) {
            continue;
        }
        const bool isRate = std::ranges::all_of(
            batches, [metric](const BatchPtr& batch) { return isYesOrNo(batch->column(metric)); });
        info.kind = isRate ? MetricKind::Rate : MetricKind::Amount;
    }
}

std::string unitOf(const MetricInfo& metric)
{
    return metric.kind == MetricKind::Rate || metric.kind == MetricKind::Category ? "%"
                                                                                  : metric.unit;
}

RunEnding endingOf(const Batch& batch, int run, const ModelDescription& model)
{
    if (batch.capped[run] != 0 ||
        std::ranges::binary_search(batch.failures, run, {}, &RunFailure::run)) {
        return RunEnding::Unstated;
    }
    const bool says = !batch.endings.empty() && batch.endings[run] != RunEnding::Unstated;
    return says ? batch.endings[run] : model.usualEnding;
}

std::optional<bool> wasLost(const Batch& batch, int run, const ModelDescription& model)
{
    const RunEnding ending = endingOf(batch, run, model);
    const bool isCutOff = batch.capped[run] != 0 ||
                          std::ranges::binary_search(batch.failures, run, {}, &RunFailure::run);
    return ending != RunEnding::Unstated || isCutOff ? std::optional(ending == RunEnding::Lost)
                                                     : std::nullopt;
}

const std::string* categoryOf(const Batch& batch, int run, const ModelDescription& model,
                              int metric)
{
    const double code = batch.value(run, metric);
    if (model.metrics[metric].kind != MetricKind::Category || std::isnan(code)) {
        return nullptr;
    }
    const auto found = batch.categories.find(code);
    return found == batch.categories.end() ? nullptr : &found->second;
}

} // namespace soundcheck
