#include "model/lab/running/batch_cache.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

std::size_t bytesOf(const Batch& batch)
{
    std::size_t bytes = sizeof(Batch) + batch.values.size() * sizeof(double) + batch.capped.size();
    for (const RunDetail& detail : batch.details) {
        bytes += sizeof(RunDetail) + detail.falls.size() * sizeof(Fall);
        for (const Series& series : detail.series) {
            bytes += sizeof(Series) + series.values.size() * sizeof(float);
        }
    }
    for (const RunFailure& failure : batch.failures) {
        bytes += sizeof(RunFailure) + failure.message.size();
    }
    return bytes;
}

} // namespace

std::string runsKey(const BatchRequest& request)
{
    const ModelDescription& model = request.model->describe();
    std::string key = fmt::format("{} {}", model.id, model.revision);
    if (request.seeds.only) {
        key += fmt::format(" seed {}", *request.seeds.only);
    } else if (request.seeds.first != 0) {
        key += fmt::format(" from {}", request.seeds.first);
    }
    for (const auto& [id, value] : model.effectiveKnobs(request.knobs)) {
        key += fmt::format("\n{}={}", id, valueText(value));
    }
    for (const KnobChange& change : request.branch) {
        key += fmt::format("\n{}:{}={}", change.time, change.id, valueText(change.value));
    }
    return request.start ? key + "\n" + request.start->text : key;
}

std::string batchKey(const BatchRequest& request)
{
    return fmt::format("{} {}", fmt::ptr(request.model), runsKey(request));
}

BatchPtr BatchCache::find(const std::string& key, bool withDetail)
{
    const std::scoped_lock lock(m_mutex);
    const auto found = std::ranges::find(m_entries, key, &Entry::key);
    if (found == m_entries.end() || (withDetail && found->batch->details.empty())) {
        return nullptr;
    }
    m_entries.splice(m_entries.begin(), m_entries, found);
    return found->batch;
}

void BatchCache::store(const std::string& key, BatchPtr batch)
{
    const std::size_t bytes = bytesOf(*batch);
    const std::scoped_lock lock(m_mutex);
    if (const auto old = std::ranges::find(m_entries, key, &Entry::key); old != m_entries.end()) {
        m_bytes -= old->bytes;
        m_entries.erase(old);
    }
    m_entries.push_front({key, std::move(batch), bytes});
    m_bytes += bytes;
    while (m_bytes > m_budget && m_entries.size() > 1) {
        m_bytes -= m_entries.back().bytes;
        m_entries.pop_back();
    }
}

std::shared_ptr<BatchCache> makeBatchCache(std::size_t budgetBytes)
{
    return std::make_shared<BatchCache>(budgetBytes);
}

} // namespace soundcheck
