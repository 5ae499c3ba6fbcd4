#include "model/lab/questions/run_visits.h"

#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/running/batch_cache.h"
#include "model/lab/running/parallel.h"
#include "model/lab/running/run_archive.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <mutex>

namespace soundcheck {
namespace {

BatchRequest requestForTrack(const Model& model, const Coverage& coverage, int track)
{
    SeedPlan seeds = coverage.plan.scenario.seeds;
    seeds.count = std::min(seeds.count, Batch::runsWithDetail);
    const RunSpec spec = coverage.specOf(track, 0);
    return {&model, spec.knobs, seeds, true, spec.branch, spec.start};
}

/// Runs that came from a file have no events. Once they have been played again, the cache has.
void cacheEvents(BatchCache& cache, const BatchRequest& request,
                 const std::vector<std::shared_ptr<const EventLog>>& logs)
{
    constexpr std::size_t mostBytes = 48'000'000;
    std::size_t bytes = 0;
    for (const auto& log : logs) {
        bytes += log ? log->bytes() : 0;
    }
    const BatchPtr known = cache.find(batchKey(request), true);
    if (bytes == 0 || bytes > mostBytes || !known || !request.model->describe().deterministic) {
        return;
    }
    const auto whole = std::make_shared<Batch>(*known);
    for (std::size_t run = 0; run < std::min(logs.size(), whole->details.size()); ++run) {
        whole->details[run].events = logs[run] ? logs[run] : whole->details[run].events;
    }
    cache.store(batchKey(request), whole);
}

/// By track. Through the cache, they serve the next question too.
std::vector<BatchPtr> keptRunsOf(const Lab& lab, const Model& model, const Coverage& coverage)
{
    if (coverage.needsEvents && (!lab.cache || !keepsEvents(model.describe()))) {
        return std::vector<BatchPtr>(coverage.trackCount(), std::make_shared<const Batch>());
    }
    std::vector<BatchRequest> requests;
    requests.reserve(coverage.trackCount());
    for (int track = 0; track < coverage.trackCount(); ++track) {
        requests.push_back(requestForTrack(model, coverage, track));
    }
    return lab.run(requests);
}

/// One track's runs, wherever they have to come from.
struct TrackSource {
    BatchPtr kept;
    Runner play;
    bool needsEvents = true;
    /// Of the kept runs that had to be played again.
    std::vector<std::shared_ptr<const EventLog>> newEvents;

    /// Throws what the run throws.
    RunResult result(int run, Seed seed, const std::stop_token& stop)
    {
        if (const RunFailure* failure = failureOf(*kept, run)) {
            throw InputError(failure->message);
        }
        const bool isKept =
            run < std::ssize(kept->details) && (kept->details[run].events || !needsEvents);
        RunResult whole = isKept ? kept->result(run) : play({seed, true, stop, true});
        if (!isKept && run < std::ssize(newEvents)) {
            newEvents[run] = whole.detail.events;
        }
        return whole;
    }
};

Failures failuresAmong(const std::map<std::int64_t, std::string>& messages,
                       const Coverage& coverage)
{
    Failures failures{.count = std::ssize(messages),
                      .runs = std::int64_t{coverage.trackCount()} * coverage.seedCount()};
    for (const auto& [task, message] : messages) {
        if (std::ssize(failures.first) < Failures::mostListed) {
            failures.first.push_back(
                {coverage.specOf(static_cast<int>(task % coverage.trackCount()),
                                 static_cast<int>(task / coverage.trackCount())),
                 message, coverage.plan.model.game});
        }
    }
    return failures;
}

} // namespace

RunSpec Coverage::specOf(int track, int run) const
{
    RunSpec spec = plan.outcomes[playerOf(track)][presetOf(track)].spec;
    spec.seed = plan.scenario.seeds.at(run);
    return spec;
}

Coverage planInquiry(const Inquiry& inquiry, int mostSeeds)
{
    const int seeds = inquiry.question.scenario.seeds.size();
    if (seeds > mostSeeds) {
        throw InputError(fmt::format("That is {}, which is past the limit of {} here. Ask for "
                                     "fewer, or write a measure, which has no such limit.",
                                     counted(seeds, "seed"), roundedNumber(mostSeeds)));
    }
    return {planComparison(inquiry.question), inquiry.where};
}

bool meets(const Formula& filter, const RunResult& run)
{
    const double value = filter.valueIn(run);
    return value != 0 && !std::isnan(value);
}

void visitRuns(const Lab& lab, const Model& model, Coverage& coverage, const RunVisitor& visit)
{
    const std::optional<Formula> filter =
        coverage.where.empty() ? std::nullopt
                               : std::optional(Formula(coverage.where, model.describe()));
    std::vector<TrackSource> sources;
    for (BatchPtr& kept : keptRunsOf(lab, model, coverage)) {
        const int track = static_cast<int>(sources.size());
        sources.push_back({std::move(kept), runnerFor(lab, model, coverage.specOf(track, 0)),
                           coverage.needsEvents});
        sources.back().newEvents.resize(sources.back().kept->details.size());
    }

    std::mutex mutex;
    std::map<std::int64_t, std::string> messages;
    const int tracks = coverage.trackCount();
    forEachInParallel(lab, std::int64_t{tracks} * coverage.seedCount(), [&](std::int64_t task) {
        const auto track = static_cast<int>(task % tracks);
        const auto run = static_cast<int>(task / tracks);
        RunResult result;
        try {
            result = sources[track].result(run, coverage.plan.scenario.seeds.at(run), lab.stop);
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& error) {
            const std::scoped_lock lock(mutex);
            messages[task] = error.what();
            return;
        }
        result.detail.series.resize(model.describe().series.size());
        if (!result.detail.events) {
            result.detail.events = std::make_shared<const EventLog>();
        }
        if (!filter || meets(*filter, result)) {
            visit(track, run, result);
        }
    });

    for (int track = 0; lab.cache && track < tracks; ++track) {
        cacheEvents(*lab.cache, requestForTrack(model, coverage, track), sources[track].newEvents);
    }
    coverage.failures = failuresAmong(messages, coverage);
    if (coverage.failures.count == coverage.failures.runs) {
        const FailedRun& first = coverage.failures.first.front();
        throw InputError(fmt::format("Every run that was tried failed. The first, on seed {}: {}",
                                     first.spec.seed, first.message));
    }
}

ModelDescription withEventsSeen(const Lab& lab, const Model& model, Coverage coverage, int seeds)
{
    ModelDescription description = model.describe();
    if (description.listsEvents) {
        return description;
    }
    coverage.where.clear();
    coverage.plan.scenario.seeds.count = std::min(coverage.seedCount(), seeds);
    std::vector<std::shared_ptr<const EventLog>> logs(
        static_cast<std::size_t>(coverage.seedCount()) * coverage.trackCount());
    visitRuns(lab, model, coverage, [&](int track, int run, const RunResult& result) {
        logs[run * coverage.trackCount() + track] = result.detail.events;
    });
    for (const auto& log : logs) {
        if (log) {
            learnTypes(description.events, *log);
        }
    }
    description.listsEvents = true;
    return description;
}

void confirmEventNames(const Lab& lab, const Question& question,
                       const std::function<void(const ModelDescription&)>& check)
{
    constexpr int mostSeeds = 256;
    constexpr std::chrono::seconds patience{20};
    const auto start = std::chrono::steady_clock::now();
    Coverage coverage{planComparison(question)};
    for (int seeds = 1;; seeds *= 4) {
        coverage.plan.scenario.seeds = {seeds};
        const ModelDescription seen = withEventsSeen(lab, *question.model, coverage, seeds);
        try {
            check(seen);
            return;
        } catch (const InputError& error) {
            if (question.model->describe().listsEvents) {
                throw;
            }
            if (seeds >= mostSeeds || std::chrono::steady_clock::now() > start + patience) {
                throw InputError(fmt::format("{} That is as far as {} showed. If it is rarer, list "
                                             "the game's \"events\" in its description.",
                                             error.what(), counted(seeds, "seed")));
            }
        }
    }
}

} // namespace soundcheck
