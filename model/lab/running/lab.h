#pragma once

#include "model/api/model.h"
#include "model/lab/running/batch.h"

namespace soundcheck {

class BatchCache;
class PauseGate;
class RunArchive;
class RunLedger;

struct BatchRequest {
    const Model* model = nullptr;
    KnobValues knobs;
    SeedPlan seeds;
    bool withDetail = false; ///< Keep series and falls for the first seeds.
    std::vector<KnobChange> branch;
    std::optional<StartingState> start;
};

struct Progress {
    std::int64_t done = 0; ///< Runs.
    std::int64_t total = 0;
};

/// Where batches are run. A value: each job takes a copy with its own stop token.
struct Lab {
    int jobs = 0; ///< Threads, or 0 for one to a core.
    std::stop_token stop;
    /// Called now and then on the thread that called run().
    std::function<void(Progress)> onProgress;
    /// With a cache, a request runs only the seeds that no earlier one ran.
    std::shared_ptr<BatchCache> cache;
    /// Keeps finished runs outside the process, and says which are this process's to play.
    std::shared_ptr<RunLedger> ledger;
    /// While it is shut, no new run starts.
    std::shared_ptr<PauseGate> pause;
    /// With an archive, no dear run is played that was ever played before.
    std::shared_ptr<RunArchive> archive;
    /// What it is asked for does not depend on the results of the call before, so a cluster can
    /// share out both at once.
    bool continuesRound = false;
    /// Its threads give way to the one that draws the window.
    bool givesWay = false;

    /// Runs the requests together on all threads. The results depend on nothing but the requests.
    /// Throws an InputError before any run starts if a request is bad, and Cancelled when stopped.
    std::vector<BatchPtr> run(const std::vector<BatchRequest>& requests) const;
};

/// Whether a batch's detail holds each run's events. A quick model's are had by playing it again.
bool keepsEvents(const ModelDescription& model);

/// Throws an InputError unless so many runs can be played together.
void checkRunCount(std::int64_t runs);

/// Keeps the most recently used batches, up to a budget. Safe to share between threads.
std::shared_ptr<BatchCache> makeBatchCache(std::size_t budgetBytes = 128'000'000);

} // namespace soundcheck
