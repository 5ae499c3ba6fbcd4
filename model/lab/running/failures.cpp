#include "model/lab/running/failures.h"

#include "model/base/text.h"
#include "model/lab/running/run_ledger.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

void addFrom(int firstRun, const ModelDescription& model, const RunSpec& spec, const Batch& batch,
             Failures& failures)
{
    failures.runs += batch.size() - firstRun;
    for (const RunFailure& failure : batch.failures) {
        if (failure.run >= firstRun && ++failures.count <= Failures::mostListed) {
            failures.first.push_back({spec, failure.message, model.game});
            failures.first.back().spec.seed = batch.seeds.at(failure.run);
        }
    }
}

} // namespace

void Failures::add(const ModelDescription& model, const RunSpec& spec, const Batch& batch)
{
    addFrom(0, model, spec, batch, *this);
}

std::string Failures::sentence() const
{
    if (count == 0) {
        return {};
    }
    const bool one = count == 1;
    return fmt::format("{} of {} failed and {} left out of the figures. {} seed {}: {}",
                       roundedNumber(static_cast<double>(count)), counted(runs, "run"),
                       one ? "is" : "are", one ? "On" : "The first, on", first.front().spec.seed,
                       first.front().message);
}

const RunFailure* failureOf(const Batch& batch, int run)
{
    const auto found = std::ranges::lower_bound(batch.failures, run, {}, &RunFailure::run);
    return found != batch.failures.end() && found->run == run ? &*found : nullptr;
}

void FailureLog::note(const std::string& key, const BatchRequest& request, const Batch& batch)
{
    const std::scoped_lock lock(m_mutex);
    int& noted = m_runsNoted[std::hash<std::string>()(key)];
    if (noted < batch.size()) {
        addFrom(noted, request.model->describe(), specOf(request), batch, m_failures);
        noted = batch.size();
    }
}

Failures FailureLog::failures() const
{
    const std::scoped_lock lock(m_mutex);
    return m_failures;
}

bool FailureLog::hasResults() const
{
    const std::scoped_lock lock(m_mutex);
    return m_failures.runs > m_failures.count;
}

std::shared_ptr<const FailureLog> watchFailures(Lab& lab)
{
    lab.ledger = std::make_shared<RunLedger>(lab.ledger ? *lab.ledger : RunLedger());
    return lab.ledger->logs.emplace_back(std::make_shared<FailureLog>());
}

RunSpec specOf(const BatchRequest& request)
{
    RunSpec spec = request.model->specFor(request.knobs, request.seeds.at(0));
    spec.branch = request.branch;
    spec.start = request.start;
    return spec;
}

} // namespace soundcheck
