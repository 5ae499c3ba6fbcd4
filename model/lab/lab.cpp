#include "model/lab/lab.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lab/batch_cache.h"
#include "model/lab/parallel.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// A batch that still has runs to play.
struct Order {
    std::string key;
    Runner runner;
    std::shared_ptr<Batch> batch;
    int firstNewRun = 0;
    std::int64_t firstTask = 0; ///< Its place in the queue of all new runs.
};

template <typename Item>
std::vector<Item> resized(const std::vector<Item>& items, std::size_t size)
{
    std::vector<Item> result;
    result.reserve(size);
    result.assign(items.begin(), items.begin() + std::min(size, items.size()));
    result.resize(size);
    return result;
}

/// A batch of the requested size that begins with the runs already known.
std::shared_ptr<Batch> batchFor(const BatchRequest& request, const Batch& known)
{
    const std::size_t runs = request.seeds.size();
    const std::size_t metrics = request.model->describe().metrics.size();
    // Detail that is already there is carried on, so that the cache does not lose it.
    const bool withDetail = request.withDetail || !known.details.empty();
    const std::size_t details = withDetail ? std::min<std::size_t>(runs, Batch::runsWithDetail) : 0;
    return std::make_shared<Batch>(
        Batch{request.seeds, static_cast<int>(metrics), resized(known.values, runs * metrics),
              resized(known.capped, runs), resized(known.details, details)});
}

Runner runnerFor(const BatchRequest& request)
{
    RunSpec spec = request.model->specFor(request.knobs);
    spec.branch = request.branch;
    spec.arena = request.arena;
    return request.model->prepare(spec);
}

void play(const Order& order, int run, const std::stop_token& stop)
{
    Batch& batch = *order.batch;
    const bool withDetail = run < std::ssize(batch.details);
    RunResult result = order.runner({batch.seeds.at(run), withDetail, stop});
    std::ranges::copy(result.metrics, batch.values.begin() + std::int64_t{run} * batch.metricCount);
    batch.capped[run] = result.capped ? 1 : 0;
    if (withDetail) {
        batch.details[run] = std::move(result.detail);
    }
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
    std::vector<Order> orders;
    std::int64_t tasks = 0;
    for (const BatchRequest& request : requests) {
        checkRunCount(request.seeds.size());
        const std::string key = batchKey(request);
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
                    orders.push_back({key, runnerFor(request), fresh, knownRuns, tasks});
                    tasks += fresh->size() - knownRuns;
                    checkRunCount(tasks);
                }
            }
        }
        batches.push_back(batch);
    }

    forEachInParallel(*this, tasks, [&](std::int64_t task) {
        const Order& order =
            *std::prev(std::ranges::upper_bound(orders, task, {}, &Order::firstTask));
        play(order, order.firstNewRun + static_cast<int>(task - order.firstTask), stop);
    });
    if (cache) {
        for (const Order& order : orders) {
            cache->store(order.key, order.batch);
        }
    }
    return batches;
}

} // namespace soundcheck
