#include "model/lab/running/batch_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace soundcheck {
namespace {

/// In a key, it stands before each of the designer's measures.
constexpr std::string_view measureMark = "\nmeasure ";

std::size_t bytesOf(const Batch& batch)
{
    std::size_t bytes = sizeof(Batch) + batch.values.size() * sizeof(double) + batch.capped.size();
    for (const RunDetail& detail : batch.details) {
        bytes += sizeof(RunDetail) + detail.falls.size() * sizeof(Fall) +
                 (detail.events ? detail.events->bytes() : 0);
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
    } else if (!request.seeds.listed.empty()) {
        key += fmt::format(" seeds {}", fmt::join(request.seeds.listed, ","));
    } else if (request.seeds.first != 0) {
        key += fmt::format(" from {}", request.seeds.first);
    }
    for (const auto& [id, value] : model.effectiveKnobs(request.knobs)) {
        key += fmt::format("\n{}={}", id, valueText(value));
    }
    for (const KnobChange& change : request.branch) {
        key += fmt::format("\n{}:{}={}", change.time, change.id, valueText(change.value));
    }
    if (request.start) {
        key += "\n" + request.start->text;
    }
    for (const MetricInfo& metric : model.metrics) {
        if (!metric.formula.empty()) {
            key += fmt::format("{}{}={}", measureMark, metric.id, metric.formula);
        }
    }
    return key;
}

std::string batchKey(const BatchRequest& request)
{
    return fmt::format("{} {}", fmt::ptr(&request.model->unmeasured()), runsKey(request));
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

std::vector<BatchPtr> BatchCache::relativesOf(const std::string& key)
{
    const auto runsOf = [](std::string_view whole) {
        return whole.substr(0, whole.find(measureMark));
    };
    const std::string_view runs = runsOf(key);
    const std::scoped_lock lock(m_mutex);
    std::vector<BatchPtr> relatives;
    for (const Entry& entry : m_entries) {
        if (entry.key.starts_with(runs) && entry.key != key && runsOf(entry.key) == runs) {
            relatives.push_back(entry.batch);
        }
    }
    return relatives;
}

void BatchCache::store(const std::string& key, BatchPtr batch)
{
    const std::size_t bytes = bytesOf(*batch);
    const std::scoped_lock lock(m_mutex);
    if (const auto old = std::ranges::find(m_entries, key, &Entry::key); old != m_entries.end()) {
        // Another job may have got further with the same runs meanwhile.
        const Batch& held = *old->batch;
        if (held.size() > batch->size() && held.details.size() >= batch->details.size() &&
            held.failures.empty()) {
            return;
        }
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
