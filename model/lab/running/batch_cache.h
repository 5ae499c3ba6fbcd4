#pragma once

#include "model/lab/running/lab.h"

#include <list>
#include <mutex>

namespace soundcheck {

/// The same for any two requests whose runs are the same, however many seeds each asks for.
/// It holds in any process, so it tells models apart only by their id and revision.
std::string runsKey(const BatchRequest& request);
/// The key in a cache. It also tells apart two games that claim the same id and revision.
std::string batchKey(const BatchRequest& request);

class BatchCache {
public:
    explicit BatchCache(std::size_t budgetBytes) : m_budget(budgetBytes) {}

    /// The runs kept under a key, or null.
    BatchPtr find(const std::string& key, bool withDetail);
    /// The same runs under other measures, or none.
    std::vector<BatchPtr> relativesOf(const std::string& key);
    /// Replaces what the key held.
    void store(const std::string& key, BatchPtr batch);

private:
    struct Entry {
        std::string key;
        BatchPtr batch;
        std::size_t bytes = 0;
    };

    std::mutex m_mutex;
    std::size_t m_budget;
    std::size_t m_bytes = 0;
    std::list<Entry> m_entries; ///< The most recently used is first.
};

} // namespace soundcheck
