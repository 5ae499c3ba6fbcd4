#include "model/lab/running/round.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/running/parallel.h"
#include "model/lab/running/run_archive.h"
#include "model/lab/running/run_ledger.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// So many failures without one success show that the fault is not in the seeds.
constexpr int fewestProbes = 24;
/// One bad seed fails in every batch, so each is probed on several.
constexpr int fewestProbesInBatch = 4;

/// Past its share of this, a run's events are let go, and had by playing it again.
constexpr std::size_t eventBytesInBatch = 48'000'000;

/// Thrown on a lab's thread, to stop the others.
struct EveryProbeFailed {};

} // namespace

Round::Round(const Lab& lab) : m_lab(lab), m_store(lab.ledger ? lab.ledger->store.get() : nullptr)
{
    m_hasResults = lab.ledger && std::ranges::any_of(lab.ledger->logs, &FailureLog::hasResults);
}

void Round::add(const BatchRequest& request, RoundBatch batch)
{
    m_requests.push_back(&request);
    m_batches.push_back(std::move(batch));
}

void Round::play()
{
    if (m_batches.empty()) {
        return;
    }
    if (m_store != nullptr) {
        m_store->beginRound(m_batches, m_lab.continuesRound);
    }
    planTasks();
    try {
        playTasks();
    } catch (const EveryProbeFailed&) {
        giveUp();
    } catch (const Cancelled&) {
        if (m_store != nullptr) {
            m_store->flush();
        }
        throw;
    }
    const auto allFailed = [](const RoundBatch& each) {
        return std::ssize(each.batch->failures) == each.batch->size();
    };
    if (std::ranges::all_of(m_batches, allFailed) && m_isWhole && !m_hasResults) {
        giveUp();
    }
    sortFailures();
    if (m_store != nullptr) {
        m_store->endRound(m_batches);
    }
}

/// Enters what the store has, and says which runs those were.
std::vector<bool> Round::recall(int batch)
{
    const RoundBatch& wanted = m_batches[batch];
    std::vector<bool> recalled(wanted.batch->size());
    if (m_store == nullptr) {
        return recalled;
    }
    m_store->recall(wanted.key, [&](RunRecord record) {
        const int run = record.run;
        const bool isNew =
            run >= wanted.firstNewRun && run < std::ssize(recalled) && !recalled[run];
        const bool fits = std::ssize(record.result.metrics) == wanted.batch->metricCount &&
                          (record.hasDetail || run >= std::ssize(wanted.batch->details));
        if (isNew && (fits || record.failure)) {
            recalled[run] = true;
            ++m_recalled;
            enter(batch, std::move(record));
        }
    });
    return recalled;
}

void Round::planTasks()
{
    const int batches = static_cast<int>(m_batches.size());
    const int probesInBatch = std::max(fewestProbesInBatch, (fewestProbes + batches - 1) / batches);
    std::vector<Task> probes;
    for (int index = 0; index < batches; ++index) {
        const RoundBatch& each = m_batches[index];
        const Share share = m_store != nullptr ? m_store->shareOf(each) : Share();
        m_isWhole = m_isWhole && share.isWhole();
        const std::vector<bool> recalled = recall(index);
        const auto known = each.firstNewRun + std::ranges::count(recalled, true);
        m_hasResults = m_hasResults || known > std::ssize(each.batch->failures);
        int planned = 0;
        for (int run = share.first; run < each.batch->size(); run += share.stride) {
            if (run >= each.firstNewRun && !recalled[run]) {
                (planned++ < probesInBatch ? probes : m_tasks).push_back({index, run});
            }
        }
    }
    // Better players come later and last longer. With their runs first, the threads end together.
    for (std::vector<Task>* tasks : {&probes, &m_tasks}) {
        std::ranges::stable_sort(*tasks, std::greater(), &Task::batch);
    }
    m_tasks.insert(m_tasks.begin(), probes.begin(), probes.end());
    // A shard with only a few runs cannot judge the whole: merging does that.
    const bool mayGiveUp = !m_hasResults && (m_isWhole || probes.size() >= fewestProbes);
    m_probes = mayGiveUp ? std::ssize(probes) : 0;

    if (m_store != nullptr) {
        m_store->willPlay(std::ssize(m_tasks));
    }
    m_runners.resize(batches);
    for (const Task& probe : probes) {
        if (!m_runners[probe.batch]) {
            const BatchRequest& request = *m_requests[probe.batch];
            m_runners[probe.batch] = runnerFor(m_lab, *request.model, specOf(request));
        }
    }
}

void Round::playTasks()
{
    Lab lab = m_lab;
    lab.onProgress = [this](Progress progress) {
        if (m_store != nullptr) {
            m_store->flush();
        }
        if (m_lab.onProgress) {
            m_lab.onProgress({m_recalled + progress.done, m_recalled + progress.total});
        }
    };
    forEachInParallel(lab, std::ssize(m_tasks), [this](std::int64_t index) {
        const Task task = m_tasks[index];
        RunRecord record = attempt(task);
        const bool failed = record.failure.has_value();
        if (m_store != nullptr) {
            m_store->keep(m_batches[task.batch].key, record);
        }
        enter(task.batch, std::move(record));
        if (failed && index < m_probes && ++m_failedProbes == m_probes) {
            throw EveryProbeFailed();
        }
    });
}

RunRecord Round::attempt(Task task) const
{
    const Batch& batch = *m_batches[task.batch].batch;
    RunRecord record{.run = task.run, .hasDetail = task.run < std::ssize(batch.details)};
    try {
        const bool withEvents =
            record.hasDetail && keepsEvents(m_requests[task.batch]->model->describe());
        record.result = m_runners[task.batch](
            {batch.seeds.at(task.run), record.hasDetail, m_lab.stop, withEvents});
        auto& events = record.result.detail.events;
        if (events && events->bytes() * batch.details.size() > eventBytesInBatch) {
            events.reset();
        }
        if (std::ssize(record.result.metrics) != batch.metricCount) {
            record.failure = fmt::format("It gave {} in place of {}.",
                                         counted(std::ssize(record.result.metrics), "metric"),
                                         batch.metricCount);
        }
    } catch (const Cancelled&) {
        throw;
    } catch (const std::bad_alloc&) {
        record.failure = "There was not enough memory for it.";
    } catch (const std::exception& error) {
        record.failure = error.what();
    } catch (...) {
        record.failure = "It stopped with an error of no known kind.";
    }
    if (record.failure && m_lab.stop.stop_requested()) {
        throw Cancelled(); // Being stopped may be what broke it.
    }
    return record;
}

void Round::enter(int batch, RunRecord record)
{
    Batch& into = *m_batches[batch].batch;
    const int run = record.run;
    if (record.failure) {
        const std::scoped_lock lock(m_sharedMutex);
        into.failures.push_back({run, std::move(*record.failure)});
        return;
    }
    std::ranges::copy(record.result.metrics,
                      into.values.begin() + std::int64_t{run} * into.metricCount);
    into.capped[run] = record.result.capped ? 1 : 0;
    if (!into.endings.empty()) {
        into.endings[run] = record.result.ending;
    }
    for (const std::string& text : record.result.categories) {
        const std::scoped_lock lock(m_sharedMutex);
        into.categories.try_emplace(categoryCode(text), text);
    }
    if (run < std::ssize(into.details)) {
        record.result.detail.series.resize(into.details[run].series.size());
        into.details[run] = std::move(record.result.detail);
    }
}

void Round::sortFailures()
{
    for (const RoundBatch& each : m_batches) {
        std::ranges::sort(each.batch->failures, {}, &RunFailure::run);
    }
}

void Round::giveUp()
{
    sortFailures();
    const auto first = std::ranges::find_if(
        m_batches, [](const RoundBatch& each) { return !each.batch->failures.empty(); });
    const Batch& batch = *first->batch;
    const RunFailure& failure = batch.failures.front();
    const bool alone = m_batches.size() == 1 && batch.size() == 1;
    throw InputError(
        fmt::format("{} seed {}: {}",
                    alone ? "The run failed on" : "Every run that was tried failed. The first, on",
                    batch.seeds.at(failure.run), failure.message));
}

} // namespace soundcheck
