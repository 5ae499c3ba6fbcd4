#pragma once

#include "model/lab/running/batch.h"

#include <functional>
#include <span>
#include <string>

namespace soundcheck {

/// One finished run, as it is kept outside the process.
struct RunRecord {
    int run = 0; ///< Its place in its batch.
    RunResult result;
    bool hasDetail = false;
    std::optional<std::string> failure; ///< If it is set, there is no result.
};

/// The runs of a batch that one process plays: `first`, and every `stride`th after it.
struct Share {
    int first = 0;
    int stride = 1;

    bool isWhole() const { return stride == 1; }
};

/// One batch of a round, which is what one call of Lab::run plays.
struct RoundBatch {
    std::string key; ///< Its runsKey().
    std::shared_ptr<Batch> batch;
    int firstNewRun = 0; ///< The cache had those before it.
};

/// Where runs are kept beyond the life of a process: a resume file, or the parts of a split batch.
/// Only keep() is called from the lab's own threads. Any of these may throw an InputError.
class RunStore {
public:
    virtual ~RunStore() = default;

    /// Before any run of the round is recalled or played. See Lab::continuesRound.
    virtual void beginRound(std::span<const RoundBatch> round, bool continues) = 0;
    /// The same for a key in every round. The runs outside it are left `missing`.
    virtual Share shareOf(const RoundBatch& batch) = 0;
    /// Hands over every run that it has under the key.
    virtual void recall(const std::string& key, const std::function<void(RunRecord)>& take) = 0;
    /// So many runs of the round were not recalled, and are about to be played.
    virtual void willPlay(std::int64_t runs) = 0;
    virtual void keep(const std::string& key, const RunRecord& record) = 0;
    /// Makes safe what has been kept. It is called every moment, and when a round is cut short.
    virtual void flush() = 0;
    virtual void endRound(std::span<const RoundBatch> round) = 0;
};

} // namespace soundcheck
