#pragma once

#include "model/lab/running/lab.h"
#include "model/lab/running/run_store.h"

#include <atomic>
#include <mutex>

namespace soundcheck {

/// Plays the runs that one call of Lab::run still lacks. A run that throws is recorded as a
/// failure, and the rest go on.
class Round {
public:
    explicit Round(const Lab& lab);

    /// The request must outlive the round.
    void add(const BatchRequest& request, RoundBatch batch);
    /// Other runs of the same work have come through, so failures here are no reason to give up.
    void noteEarlierResults() { m_hasResults = true; }
    /// Fills in the batches. Throws an InputError if no run comes through, and Cancelled.
    void play();

private:
    struct Task {
        int batch = 0;
        int run = 0;
    };

    std::vector<bool> recall(int batch);
    void planTasks();
    void playTasks();
    RunRecord attempt(Task task) const;
    void enter(int batch, RunRecord record);
    void sortFailures();
    [[noreturn]] void giveUp();

    const Lab& m_lab;
    RunStore* m_store; ///< May be null.
    std::vector<const BatchRequest*> m_requests;
    std::vector<RoundBatch> m_batches;
    std::vector<Runner> m_runners; ///< Prepared only for batches that have runs to play.
    std::vector<Task> m_tasks;
    std::int64_t m_recalled = 0;
    bool m_hasResults = false; ///< From before any run of this round was played.
    bool m_isWhole = true;     ///< Rather than one shard's share.
    /// The first tasks, a few from each batch. If they all fail, the others are not tried.
    std::int64_t m_probes = 0;
    std::atomic<std::int64_t> m_failedProbes = 0;
    std::mutex m_sharedMutex; ///< For what a batch does not keep run by run.
};

} // namespace soundcheck
