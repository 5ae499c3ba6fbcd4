#include "model/lab/goals/judge.h"

#include "model/base/text.h"
#include "model/lab/goals/roster_goal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace soundcheck {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
/// Figures this close to a bound, against its size, differ from it only by rounding.
constexpr double roundingShare = 1e-12;
/// A figure that needs this many times its seeds cannot be told from its bound.
constexpr double hopelessSeedFactor = 200;
constexpr double seedsAlwaysWorthNaming = 20'000;

/// How to read a missing value of a metric that does not say what kind it is.
enum class Gaps { Never, LeftOut };

Sample sampleOf(const PlannedGoal& plan, const PlannedGoal::Side& side, const Batch& batch,
                Gaps gaps)
{
    const ModelDescription& model = plan.model->describe();
    const MetricInfo& metric = model.metrics[side.metric];
    Observations runs = observe(batch, model, side.metric);
    Sample sample{std::move(runs.values), batch.capped, metric.censored,
                  runs.neverIsLate || (runs.mayBeTime && gaps == Gaps::Never), runs.always};
    for (int run = 0; !plan.statistic.readsMetric() && run < batch.size(); ++run) {
        sample.endings.push_back(endingOf(batch, run, model));
    }
    return sample;
}

Estimate measure(const PlannedGoal& plan, std::span<const BatchPtr> batches, Gaps gaps)
{
    Sample subject = sampleOf(plan, plan.subject, *batches.front(), gaps);
    if (!plan.reference) {
        return estimateOf(plan.statistic, subject);
    }
    const auto combine = plan.goal.over ? ratioOf : differenceOf;
    return combine(plan.statistic, std::move(subject),
                   sampleOf(plan, *plan.reference, *batches.back(), gaps));
}

GoalStatus statusOf(const Goal& goal, const Estimate& estimate)
{
    const double least = goal.min ? *goal.min - roundingShare * std::abs(*goal.min) : -unbounded;
    const double most = goal.max ? *goal.max + roundingShare * std::abs(*goal.max) : unbounded;
    if (std::isnan(estimate.value)) {
        return GoalStatus::Unclear;
    }
    if (estimate.low >= least && estimate.high <= most) {
        return GoalStatus::Met;
    }
    return estimate.high < least || estimate.low > most ? GoalStatus::Missed : GoalStatus::Unclear;
}

/// Which side of the interval has to close in before an unclear goal is decided.
struct Doubt {
    double bound = 0;
    double limit = 0;
    bool fromCap = false;
};

std::vector<Doubt> doubtsAbout(const Goal& goal, const Estimate& estimate)
{
    std::vector<Doubt> doubts;
    for (const std::optional<double>& bound : {goal.min, goal.max}) {
        if (bound && *bound >= estimate.low && *bound <= estimate.high) {
            const bool above =
                *bound == estimate.value ? bound == goal.max : *bound > estimate.value;
            doubts.push_back(above ? Doubt{*bound, estimate.high, estimate.atLeast}
                                   : Doubt{*bound, estimate.low, estimate.atMost});
        }
    }
    return doubts;
}

std::string seedsAdvice(double needed)
{
    const double unit = std::pow(10, std::floor(std::log10(needed)));
    return fmt::format("About {} would settle it.",
                       counted(static_cast<std::int64_t>(std::ceil(needed / unit) * unit), "seed"));
}

/// Enough that the interval would reach two thirds of the way to the bound.
double seedsNeeded(const GoalVerdict& verdict, const std::vector<Doubt>& doubts)
{
    const Estimate& estimate = verdict.estimate;
    const double seeds = verdict.plan.seeds.size();
    // Where every run agrees, the interval shrinks with the seeds and not with their root.
    const bool isAtEdge = estimate.value == estimate.low || estimate.value == estimate.high;
    double needed = 2 * seeds;
    for (const Doubt& doubt : doubts) {
        const double overshoot =
            1.5 * (doubt.limit - estimate.value) / (doubt.bound - estimate.value);
        needed = std::max(needed, seeds * (isAtEdge ? overshoot : overshoot * overshoot));
    }
    return needed;
}

/// It notes the seeds that would settle it, if any would.
std::string explainUnclear(GoalVerdict& verdict)
{
    const Estimate& estimate = verdict.estimate;
    const int seeds = verdict.plan.seeds.size();
    if (std::isnan(estimate.value)) {
        if (estimate.absent == 0) {
            return "The figure that it divides by is zero.";
        }
        return estimate.absent == seeds ? "What it measures never happened on these seeds."
                                        : "What it measures happened too seldom to be compared.";
    }
    const std::vector<Doubt> doubts = doubtsAbout(verdict.plan.goal, estimate);
    if (std::ranges::any_of(doubts, &Doubt::fromCap)) {
        return verdict.capped == 0
                   ? "A time that never comes has no mean. Judge the median or a share of runs."
                   : fmt::format(
                         "{} reached the cap, which hides the true figure. Raise the cap, try "
                         "a weaker player, or judge the median.",
                         counted(verdict.capped, "run"));
    }
    if (const int fewest = fewestSeedsFor(verdict.plan.statistic);
        seeds - estimate.absent < fewest) {
        verdict.seedsToSettle = fewest;
        return fmt::format("This statistic needs at least {} for an interval.",
                           counted(fewest, "seed"));
    }
    if (estimate.absent > 0 && std::isinf(estimate.high) && !verdict.plan.reference) {
        return "On so few seeds the true figure may be never. Add seeds.";
    }
    if (std::isinf(estimate.low) && std::isinf(estimate.high)) {
        return "The figure that it divides by may be zero. Add seeds, or judge a difference.";
    }
    const double needed = seedsNeeded(verdict, doubts);
    if (needed <= std::max(hopelessSeedFactor * seeds, seedsAlwaysWorthNaming)) {
        verdict.seedsToSettle = needed;
        return seedsAdvice(needed);
    }
    return "It sits on its bound, so more seeds are unlikely to settle it.";
}

bool lacksEndings(const PlannedGoal& plan, const Batch& batch)
{
    for (int run = 0; plan.statistic.ending() != RunEnding::Unstated && run < batch.size(); ++run) {
        if (batch.capped[run] == 0 &&
            endingOf(batch, run, plan.model->describe()) == RunEnding::Unstated) {
            return true;
        }
    }
    return false;
}

/// Why no figure could settle the goal, or nothing.
std::string obstacleTo(const GoalVerdict& verdict, std::span<const BatchPtr> batches)
{
    const PlannedGoal& plan = verdict.plan;
    for (const BatchPtr& batch : batches) {
        // The runs that failed may be the very ones that would have missed.
        if (!batch->failures.empty()) {
            const RunFailure& first = batch->failures.front();
            return fmt::format("{} failed. Seed {}: {}", counted(verdict.failed, "run"),
                               batch->seeds.at(first.run), first.message);
        }
    }
    if (lacksEndings(plan, *batches.front()) || lacksEndings(plan, *batches.back())) {
        return "The game does not say how its runs end. Have each run give an \"outcome\".";
    }
    if (!plan.goal.model.empty() && !plan.ignored.empty()) {
        return fmt::format("It is pinned to the {}, which does not read {}.",
                           plan.model->describe().name, eitherLabel(plan.ignored));
    }
    return {};
}

std::string noteOnAbsent(const GoalVerdict& verdict)
{
    const MetricInfo& metric = verdict.plan.model->describe().metrics[verdict.plan.subject.metric];
    const char* treatment = verdict.plan.statistic.isShare() ? "counted as outside the share"
                                                             : "left out of the figure";
    if (metric.kind == MetricKind::Duration || !metric.isKindStated) {
        treatment = metric.isKindStated
                        ? "counted as later than any time"
                        : "counted as later than any time unless it is given a \"kind\"";
    }
    return fmt::format("What it measures never happened on {}, {}.",
                       counted(verdict.estimate.absent, "seed"), treatment);
}

GoalVerdict verdictOn(const PlannedGoal& plan, std::span<const BatchPtr> batches)
{
    GoalVerdict verdict{.plan = plan, .estimate = measure(plan, batches, Gaps::Never)};
    for (const BatchPtr& batch : batches) {
        verdict.capped += batch->cappedCount();
        verdict.failed += static_cast<int>(batch->failures.size());
    }
    verdict.plan.isSeenAsRate =
        std::ranges::all_of(
            batches,
            [&](const BatchPtr& batch) {
                return observe(*batch, plan.model->describe(), plan.subject.metric).always == 1;
            }) &&
        plan.goal.min.value_or(0) <= 1 && plan.goal.max.value_or(0) <= 1;
    verdict.note = obstacleTo(verdict, batches);
    if (!verdict.note.empty()) {
        verdict.estimate = lacksEndings(plan, *batches.front()) ? Estimate() : verdict.estimate;
        return verdict;
    }
    verdict.status = statusOf(plan.goal, verdict.estimate);
    std::vector<std::string> notes;
    if (verdict.status == GoalStatus::Unclear) {
        notes.push_back(explainUnclear(verdict));
    } else if (verdict.status == GoalStatus::Met && verdict.estimate.absent > 0 &&
               statusOf(plan.goal, measure(plan, batches, Gaps::LeftOut)) != GoalStatus::Met) {
        verdict.status = GoalStatus::Unclear;
        notes.emplace_back("It is met only if the metric is a time. Give the metric a \"kind\".");
    }
    if (verdict.estimate.absent > 0 && !std::isnan(verdict.estimate.value)) {
        notes.push_back(noteOnAbsent(verdict));
    }
    if (!plan.ignored.empty()) {
        notes.push_back(fmt::format("The {} does not read {}.", plan.model->describe().name,
                                    eitherLabel(plan.ignored)));
    }
    verdict.note = join(notes, " ");
    return verdict;
}

} // namespace

std::string_view nameOf(GoalStatus status)
{
    constexpr std::array names{"met", "missed", "unclear"};
    return names.at(static_cast<std::size_t>(status));
}

std::vector<GoalVerdict> judgeGoals(const Lab& lab, const std::vector<PlannedGoal>& plans,
                                    const KnobValues& preset)
{
    std::vector<BatchRequest> requests;
    for (const PlannedGoal& plan : plans) {
        if (!plan.statistic.isOverRoster()) {
            std::ranges::move(batchesFor(plan, preset), std::back_inserter(requests));
        }
    }
    const std::vector<BatchPtr> batches = lab.run(requests);

    std::vector<GoalVerdict> verdicts;
    std::span<const BatchPtr> rest = batches;
    for (const PlannedGoal& plan : plans) {
        if (plan.statistic.isOverRoster()) {
            verdicts.push_back(judgeRoster(lab, plan, preset));
            continue;
        }
        const std::size_t count = plan.reference ? 2 : 1;
        verdicts.push_back(verdictOn(plan, rest.first(count)));
        rest = rest.subspan(count);
    }
    return verdicts;
}

std::vector<GoalVerdict> judgeGoals(const Lab& lab, const GoalRequest& request,
                                    const KnobValues& preset)
{
    return judgeGoals(lab, planGoals(request), preset);
}

bool allMet(const std::vector<GoalVerdict>& verdicts)
{
    return std::ranges::all_of(
        verdicts, [](const GoalVerdict& verdict) { return verdict.status == GoalStatus::Met; });
}

} // namespace soundcheck
