#include "model/lab/running/lab.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lab/running/batch_cache.h"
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
              known.categories});
}

} // namespace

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
            const BatchPtr known = cache ? cache->find(key, request.withDetail) : nullptr;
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
