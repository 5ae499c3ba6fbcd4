#pragma once

#include "model/lab/running/lab.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <set>

namespace soundcheck {

/// A run, and how much of it was asked for.
struct ArchivedRun {
    RunResult result;
    bool withDetail = false;
    bool withEvents = false;
};

/// Keeps runs that are dear to play, for any later work in any process. It changes no result. Safe
/// to share between threads.
class RunArchive {
public:
    virtual ~RunArchive() = default;

    /// A runner that plays only what has not been kept. A run that another thread is playing is
    /// waited for. The archive must outlive it.
    Runner keeping(const Model& model, const RunSpec& spec, Runner play);

protected:
    /// A key is all that makes one run. Neither throws: what cannot be kept is played again.
    virtual std::optional<ArchivedRun> find(const std::string& key) = 0;
    virtual void keep(const std::string& key, const ArchivedRun& run) = 0;

private:
    class Claim;

    std::optional<std::string> sampleOf(const Model& model, const std::stop_token& stop);
    RunResult findOrPlay(const std::string& key, const Runner& play, const RunRequest& request);

    std::mutex m_mutex;
    std::condition_variable_any m_released;
    std::set<std::string> m_claimed;
    std::map<std::string, std::optional<std::string>> m_samples; ///< By provenance.
};

/// As Model::prepare(), through the lab's archive if it has one.
Runner runnerFor(const Lab& lab, const Model& model, const RunSpec& spec);

} // namespace soundcheck
