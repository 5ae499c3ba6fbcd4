#pragma once

#include "model/lab/running/lab.h"

#include <map>
#include <mutex>

namespace soundcheck {

/// A run that stopped with an error, and all that is needed to play it again.
struct FailedRun {
    RunSpec spec;
    std::string message;
    const Game* game = &unknownGame();
};

/// The failures among the runs of one piece of work.
struct Failures {
    static constexpr int mostListed = 5;

    std::int64_t count = 0;
    std::int64_t runs = 0;        ///< Failed or not.
    std::vector<FailedRun> first; ///< Up to `mostListed`.

    /// `spec` is the batch's, with any seed.
    void add(const ModelDescription& model, const RunSpec& spec, const Batch& batch);
    /// "3 of 400 runs failed and are left out of the figures. The first, on seed 8919: …"
    std::string sentence() const;
};

/// Null unless the run failed.
const RunFailure* failureOf(const Batch& batch, int run);

/// Collects the failures of work that calls Lab::run any number of times. A run that is asked for
/// twice counts once. Safe to share between threads.
class FailureLog {
public:
    void note(const std::string& key, const BatchRequest& request, const Batch& batch);
    Failures failures() const;
    /// Whether any run so far has come through.
    bool hasResults() const;

private:
    mutable std::mutex m_mutex;
    Failures m_failures;
    std::map<std::size_t, int> m_runsNoted; ///< By the hash of a batch's key.
};

/// From now on, the lab and its later copies tell a new log of their failures. Work that is watched
/// and has had results goes on even through a call of Lab::run in which every run fails.
std::shared_ptr<const FailureLog> watchFailures(Lab& lab);

/// The request as a run on its first seed.
RunSpec specOf(const BatchRequest& request);

} // namespace soundcheck
