#include "model/lab/questions/selection.h"

#include "model/base/text.h"
#include "model/lab/observations.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace soundcheck {
namespace {

/// By track, then by run.
using RunMarks = std::vector<std::vector<unsigned char>>;

/// Nothing if some run lacks what the filter reads.
std::optional<RunMarks> marksFromKept(const Comparison& comparison, const Formula& filter)
{
    RunMarks marks;
    for (const Outcome& outcome : std::views::join(comparison.outcomes)) {
        const Batch& batch = *outcome.batch;
        std::vector<unsigned char>& own = marks.emplace_back(batch.size());
        for (int run = 0; run < batch.size(); ++run) {
            if (failureOf(batch, run) != nullptr) {
                continue;
            }
            const RunResult result = batch.result(run);
            if (!filter.canRead(result, run < std::ssize(batch.details))) {
                return std::nullopt;
            }
            own[run] = meets(filter, result) ? 1 : 0;
        }
    }
    return marks;
}

RunMarks marksFromPlaying(const Lab& lab, const Model& model, const Comparison& comparison,
                          const std::string& where)
{
    if (!model.describe().deterministic) {
        throw InputError(fmt::format("The {} cannot play a run twice, and these runs' events and "
                                     "series were not all kept. Make the filter a measure, and "
                                     "filter by that.",
                                     model.describe().name));
    }
    Coverage coverage{comparison, where};
    coverage.plan.scenario.seeds.count = comparison.seedCount();
    RunMarks marks(coverage.trackCount(), std::vector<unsigned char>(comparison.seedCount()));
    visitRuns(lab, model, coverage,
              [&](int track, int run, const RunResult&) { marks[track][run] = 1; });
    return marks;
}

BatchPtr partOf(const Batch& batch, const std::vector<int>& runs)
{
    Batch part{.seeds = {static_cast<int>(runs.size())},
               .metricCount = batch.metricCount,
               .categories = batch.categories};
    for (const int run : runs) {
        RunResult result = batch.result(run);
        part.seeds.listed.push_back(batch.seeds.at(run));
        part.values.insert(part.values.end(), result.metrics.begin(), result.metrics.end());
        part.capped.push_back(batch.capped[run]);
        if (run < std::ssize(batch.details)) {
            part.details.push_back(std::move(result.detail));
        }
        if (!batch.endings.empty()) {
            part.endings.push_back(result.ending);
        }
    }
    return std::make_shared<const Batch>(std::move(part));
}

void describePart(Outcome& outcome, const ModelDescription& model)
{
    outcome.differences.clear();
    outcome.moved.clear();
    outcome.whyIdentical.clear();
    for (int metric = 0; metric < std::ssize(model.metrics); ++metric) {
        outcome.summaries[metric] = summarise(*outcome.batch, model, metric);
    }
    for (auto& [metric, shares] : outcome.shares) {
        for (CategoryShare& share : shares) {
            share = {share.value, summarise(observeShare(*outcome.batch, model, metric,
                                                         categoryCode(share.value)))};
        }
        outcome.summaries[metric] = shares.empty() ? Summary() : shares.front().summary;
    }
}

} // namespace

bool Selection::has(int player, int preset, int run) const
{
    return std::ranges::binary_search(runs[player][preset], run);
}

std::int64_t Selection::count() const
{
    return std::ranges::distance(std::views::join(std::views::join(runs)));
}

std::string Selection::sentence() const
{
    const auto all = std::ssize(whole->players) * std::ssize(whole->presets) * whole->seedCount();
    return fmt::format("{} of {} {} {}", roundedNumber(static_cast<double>(count())),
                       counted(all, "run"), count() == 1 ? "meets" : "meet", where);
}

Selection selectRuns(const Lab& lab, const Model& model, ComparisonPtr comparison,
                     const std::string& where)
{
    std::optional<RunMarks> marks = marksFromKept(*comparison, Formula(where, comparison->model));
    if (!marks) {
        marks = marksFromPlaying(lab, model, *comparison, where);
    }

    Selection selection{.where = where, .part = *comparison};
    selection.part.idleBatches.clear();
    selection.part.gaps.clear();
    auto own = marks->begin();
    for (std::vector<Outcome>& outcomes : selection.part.outcomes) {
        std::vector<std::vector<int>>& byPreset = selection.runs.emplace_back();
        for (Outcome& outcome : outcomes) {
            std::vector<int>& runs = byPreset.emplace_back();
            std::ranges::copy_if(std::views::iota(0, outcome.batch->size()),
                                 std::back_inserter(runs),
                                 [&](int run) { return (*own)[run] != 0; });
            ++own;
            outcome.batch = partOf(*outcome.batch, runs);
            describePart(outcome, comparison->model);
        }
    }
    selection.whole = std::move(comparison);
    return selection;
}

} // namespace soundcheck
