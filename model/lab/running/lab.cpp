#include "model/lab/running/lab.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lab/running/batch_cache.h"
#include "model/lab/running/failures.h"
#include "model/lab/running/round.h"
#include "model/lab/running/run_ledger.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

template <typename Item>
std::vector<Item> resized(const std::vector<Item>& items, std::size_t size, const Item& blank)
{
    std::vector<Item> result;
    result.reserve(size);
    result.assign(items.begin(), items.begin() + std::min(size, items.size()));
    result.resize(size, blank);
    return result;
}

std::vector<std::string> formulasOf(const ModelDescription& model)
{
    std::vector<std::string> formulas;
    for (const MetricInfo& metric : model.metrics) {
        if (!metric.formula.empty()) {
            formulas.push_back(metric.formula);
        }
    }
    return formulas;
}

/// A batch of the requested size that begins with the runs already known. The others are missing.
std::shared_ptr<Batch> batchFor(const BatchRequest& request, const Batch& known)
{
    const ModelDescription& model = request.model->describe();
    const std::size_t runs = request.seeds.size();
    const std::size_t metrics = model.metrics.size();
    // Detail that is already there is carried on, so that the cache does not lose it.
    const bool withDetail = request.withDetail || !known.details.empty();
    const std::size_t details = withDetail ? std::min<std::size_t>(runs, Batch::runsWithDetail) : 0;
    const RunDetail noDetail{std::vector<Series>(model.series.size())};
    const auto laterFailures =
        std::ranges::lower_bound(known.failures, request.seeds.size(), {}, &RunFailure::run);
    return std::make_shared<Batch>(
        Batch{request.seeds,
              static_cast<int>(metrics),
              resized(known.values, runs * metrics, missing),
              resized<unsigned char>(known.capped, runs, 0),
              resized(known.details, details, noDetail),
              {known.failures.begin(), laterFailures},
              resized(known.endings, model.usualEnding == RunEnding::Unstated ? runs : 0,
                      RunEnding::Unstated),
              known.categories,
              formulasOf(model)});
}

/// As many of a batch's first runs as can be given this model's measures without being played.
BatchPtr remeasured(const Batch& other, BatchRequest request)
{
    std::vector<double> values;
    int runs = 0;
    for (; runs < other.size(); ++runs) {
        RunResult run = other.result(runs);
        if (failureOf(other, runs) != nullptr) {
            run.metrics.assign(request.model->describe().metrics.size(), missing);
        } else if (!request.model->remeasure(run, runs < std::ssize(other.details),
                                             other.formulas)) {
            break;
        }
        values.insert(values.end(), run.metrics.begin(), run.metrics.end());
    }
    if (runs == 0) {
        return nullptr;
    }
    request.seeds.count = runs;
    const std::shared_ptr<Batch> batch = batchFor(request, other);
    batch->values = std::move(values);
    return batch;
}

/// The most runs that the cache can give, even if it has them under other measures.
BatchPtr knownRunsOf(BatchCache& cache, const std::string& key, const BatchRequest& request)
{
    BatchPtr known = cache.find(key, request.withDetail);
    const auto knownRuns = [&known] { return known ? known->size() : 0; };
    if (knownRuns() >= request.seeds.size()) {
        return known;
    }
    for (const BatchPtr& other : cache.relativesOf(key)) {
        if (other->size() > knownRuns() && (!request.withDetail || !other->details.empty())) {
            if (BatchPtr batch = remeasured(*other, request);
                batch && batch->size() > knownRuns()) {
                known = std::move(batch);
                cache.store(key, known);
            }
        }
    }
    return known;
}

} // namespace

bool keepsEvents(const ModelDescription& model)
{
    constexpr double quickestWorthKeeping = 0.01;
    return !model.deterministic || model.secondsPerRun == 0 ||
           model.secondsPerRun >= quickestWorthKeeping;
}

void checkRunCount(std::int64_t runs)
{
    if (runs < 1) {
        throw InputError("A batch needs at least one seed.");
    }
    if (runs > limits::runsInBatch) {
        throw InputError(fmt::format(
            "That is {}, which is past the limit of {} in a batch. Ask for fewer seeds.",
            counted(runs, "run"), counted(limits::runsInBatch, "run")));
    }
}

std::vector<BatchPtr> Lab::run(const std::vector<BatchRequest>& requests) const
{
    std::vector<BatchPtr> batches;
    std::map<std::string, BatchPtr> asked; // So that a request made twice is run once.
    std::vector<std::string> keys;
    std::vector<std::pair<std::string, BatchPtr>> played;
    Round round(*this);
    std::int64_t newRuns = 0;
    for (const BatchRequest& request : requests) {
        checkRunCount(request.seeds.size());
        const std::string& key = keys.emplace_back(batchKey(request));
        BatchPtr& batch =
            asked[fmt::format("{} {} {}", request.seeds.size(), request.withDetail, key)];
        if (!batch) {
            const BatchPtr known = cache ? knownRunsOf(*cache, key, request) : nullptr;
            const int knownRuns = known ? known->size() : 0;
            batch = known;
            if (knownRuns != request.seeds.size()) {
                const auto fresh = known ? batchFor(request, *known) : batchFor(request, {});
                batch = fresh;
                if (knownRuns < fresh->size()) {
                    round.add(request, {runsKey(request), fresh, knownRuns});
                    played.emplace_back(key, fresh);
                    newRuns += fresh->size() - knownRuns;
                    checkRunCount(newRuns);
                }
            }
            if (known && std::ssize(known->failures) < knownRuns) {
                round.noteEarlierResults();
            }
        }
        batches.push_back(batch);
    }

    round.play();
    if (cache) {
        for (const auto& [key, batch] : played) {
            cache->store(key, batch);
        }
    }
    for (std::size_t index = 0; ledger && index < requests.size(); ++index) {
        for (const std::shared_ptr<FailureLog>& log : ledger->logs) {
            log->note(keys[index], requests[index], *batches[index]);
        }
    }
    return batches;
}

} // namespace soundcheck
