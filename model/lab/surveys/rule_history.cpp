#include "model/lab/surveys/rule_history.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/goals/roster_goal.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

void markRefused(Commit& commit, const Question& request)
{
    try {
        const Model& model = *request.model;
        model.prepare(model.specFor(overlaid(commit.knobs, request.scenario.overrides)));
    } catch (const InputError& error) {
        commit.problem = error.what();
    }
}

/// The lab, with each small run's progress shown as a part of the whole.
Lab withProgressFrom(const Lab& lab, std::int64_t done, std::int64_t total)
{
    Lab part = lab;
    if (lab.onProgress) {
        part.onProgress = [show = lab.onProgress, done, total](Progress progress) {
            show({done + progress.done, total});
        };
    }
    return part;
}

std::int64_t runsFor(const PlannedGoal& plan)
{
    return std::int64_t{plan.seeds.size()} * batchCountOf(plan);
}

} // namespace

std::string Commit::title() const
{
    return fmt::format("{} ({}, {})", shortId, date, inQuotes(subject));
}

std::string Commit::stepTitle() const
{
    return passedOver == 0
               ? title()
               : fmt::format("one of the {} up to {}", counted(passedOver + 1, "commit"), title());
}

Difference HistoryCurve::step(int player, int version, int metric) const
{
    const std::vector<BatchPtr>& batches = versions->batches[player];
    return pairedDifference(*batches[version - 1], *batches[version], versions->model, metric,
                            std::max(1, changingSteps));
}

HistoryCurve measureHistory(const Lab& lab, RuleHistory history, const Question& request)
{
    HistoryCurve curve{std::move(history)};
    const ModelDescription& model = request.model->describe();
    std::vector<Preset> versions;
    for (int index = 0; index < std::ssize(curve.history.commits); ++index) {
        Commit& commit = curve.history.commits[index];
        if (commit.problem.empty()) {
            markRefused(commit, request);
        }
        if (!commit.problem.empty()) {
            continue;
        }
        if (!versions.empty() &&
            model.effectiveKnobs(versions.back().knobs) != model.effectiveKnobs(commit.knobs)) {
            ++curve.changingSteps;
        }
        versions.push_back({commit.shortId, commit.title(), commit.knobs});
        curve.commitOf.push_back(index);
    }
    if (versions.empty()) {
        throw InputError(fmt::format(
            "{}: no commit has files that can be run. In the newest, {}", curve.history.repository,
            curve.history.commits.empty() ? "there are none."
                                          : curve.history.commits.back().problem));
    }
    curve.versions = std::make_shared<const Versions>(measureVersions(lab, request, versions));
    return curve;
}

GoalHistory traceGoal(int versionCount, const std::function<GoalVerdict(int)>& judge)
{
    GoalHistory history;
    bool hasStood = false;
    for (int version = 0; version < versionCount && !history.broke; ++version) {
        history.newest = judge(version);
        const GoalStatus status = history.newest.status;
        if (status == GoalStatus::Missed && hasStood) {
            history.broke = version;
            history.whenBroken = history.newest;
        } else if (status == GoalStatus::Met) {
            history.lastMet = version;
        }
        hasStood = hasStood || status != GoalStatus::Missed;
    }
    if (history.broke && *history.broke != versionCount - 1) {
        history.newest = judge(versionCount - 1);
    }
    return history;
}

std::vector<GoalHistory> traceGoals(const Lab& lab, const HistoryCurve& curve,
                                    const GoalRequest& goals)
{
    const int count = curve.versions->versionCount;
    const std::vector<PlannedGoal> plans = planGoals(goals);
    std::int64_t total = 0;
    for (const PlannedGoal& plan : plans) {
        total += runsFor(plan) * count;
    }
    std::vector<GoalHistory> histories;
    std::int64_t done = 0;
    for (const PlannedGoal& plan : plans) {
        const auto judge = [&](int version) {
            return judgeGoals(withProgressFrom(lab, done + runsFor(plan) * version, total),
                              std::vector{plan}, curve.versions->presets[version].knobs)
                .front();
        };
        histories.push_back(traceGoal(count, judge));
        done += runsFor(plan) * count;
    }
    return histories;
}

} // namespace soundcheck
