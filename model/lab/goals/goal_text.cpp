#include "model/lab/goals/goal_text.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

using Kind = GoalStatistic::Kind;

const MetricInfo& metricOf(const PlannedGoal& plan, const PlannedGoal::Side& side)
{
    return plan.model->describe().metrics[side.metric];
}

std::string ordinal(double number)
{
    const std::string digits = exactNumber(number);
    const auto endsIn = [&](char digit) {
        return digits.back() == digit && !digits.ends_with(std::string{'1', digit});
    };
    return digits + (endsIn('1') ? "st" : endsIn('2') ? "nd" : endsIn('3') ? "rd" : "th");
}

std::string statisticPhrase(const GoalStatistic& statistic, const MetricInfo& metric)
{
    if (statistic.isOverRoster()) {
        return "the least even win rate of the roster";
    }
    const std::string label = lowerCase(metric.label.substr(0, 1)) + metric.label.substr(1);
    const std::string spelt = statisticText(statistic);
    if (!statistic.isShare()) {
        return spelt.starts_with('p')
                   ? fmt::format("{} percentile of {}", ordinal(statistic.level), label)
                   : fmt::format("{} {}", spelt, label);
    }
    if (!statistic.readsMetric()) {
        return statistic.kind == Kind::ShareCapped
                   ? "share of runs that reach the cap"
                   : "share of runs that are " + spelt.substr(spelt.find(' ') + 1);
    }
    return fmt::format("share of runs with {} {}", label,
                       withUnit(spelt.substr(spelt.find(' ') + 1), metric.unit));
}

/// " for good play with party.interval = 60"
std::string conditionsOf(const GoalRuns& runs, const ModelDescription& model)
{
    std::vector<std::string> settings;
    for (const auto& [id, value] : runs.set) {
        settings.push_back(fmt::format("{} = {}", id, valueText(value)));
    }
    return (runs.player.empty() ? "" : " for " + model.player(runs.player).play) +
           (settings.empty() ? "" : " with " + listInWords(settings));
}

/// Rounded, but never so far that it lands on or across a bound which it is not at.
std::string clearNumber(const GoalVerdict& verdict, double figure)
{
    const PlannedGoal& plan = verdict.plan;
    const double width = verdict.estimate.high - verdict.estimate.low;
    constexpr int mostDecimals = 6;
    const double scale = unitScale(plan);
    const double value = figure * scale;
    const auto misleads = [&](std::string text) {
        std::erase(text, ',');
        const double shown = parseNumber(text).value_or(value);
        const auto crosses = [&](const std::optional<double>& bound) {
            return bound && (shown <=> *bound * scale) != (value <=> *bound * scale);
        };
        return crosses(plan.goal.min) || crosses(plan.goal.max);
    };
    // Ratios are mostly near 1, where one decimal says too little.
    if (std::string text = numberWithin(value, width * scale); !plan.goal.over && !misleads(text)) {
        return text;
    }
    for (int decimals = plan.goal.over ? 2 : 1; decimals <= mostDecimals; ++decimals) {
        if (std::string text = fixedNumber(value, decimals); !misleads(text)) {
            return text;
        }
    }
    return roundedNumber(value);
}

} // namespace

std::string goalPlace(std::size_t index, const std::string& name)
{
    return name.empty() ? fmt::format("goal {}", index + 1)
                        : fmt::format("goal {} ({})", index + 1, inQuotes(name));
}

std::string measureText(const PlannedGoal& plan)
{
    const Goal& goal = plan.goal;
    const ModelDescription& model = plan.model->describe();
    std::string text = capitalised(statisticPhrase(plan.statistic, metricOf(plan, plan.subject))) +
                       conditionsOf(goal.runs, model);
    if (plan.reference) {
        const bool sameMetric = plan.reference->metric == plan.subject.metric;
        text += fmt::format(
            ", {} the {}{}", goal.over ? "over" : "less",
            sameMetric ? "same" : statisticPhrase(plan.statistic, metricOf(plan, *plan.reference)),
            conditionsOf(goal.over ? *goal.over : *goal.minus, model));
    }
    return text;
}

std::string unitOf(const PlannedGoal& plan)
{
    if (plan.goal.over) {
        return "×";
    }
    return plan.isProportion() ? "%" : metricOf(plan, plan.subject).unit;
}

double unitScale(const PlannedGoal& plan)
{
    return plan.isProportion() && !plan.goal.over ? 100 : 1;
}

std::string boundsText(const PlannedGoal& plan)
{
    const Goal& goal = plan.goal;
    const auto number = [&](double bound) {
        return fmt::format("{:.10g}", bound * unitScale(plan));
    };
    if (goal.min && goal.max) {
        return withUnit(number(*goal.min) + " to " + number(*goal.max), unitOf(plan));
    }
    return withUnit(goal.min ? "at least " + number(*goal.min) : "at most " + number(*goal.max),
                    unitOf(plan));
}

std::string figureText(const GoalVerdict& verdict)
{
    const Estimate& estimate = verdict.estimate;
    if (std::isnan(estimate.value)) {
        return "–";
    }
    if (std::isinf(estimate.value)) {
        return "never";
    }
    const std::string figure = withUnit(clearNumber(verdict, estimate.value), unitOf(verdict.plan));
    if (estimate.atLeast && estimate.atMost) {
        return figure + " within the cap";
    }
    return (estimate.atLeast ? "at least " : estimate.atMost ? "at most " : "") + figure;
}

std::string limitsText(const GoalVerdict& verdict)
{
    const auto [low, high] = std::pair(verdict.estimate.low, verdict.estimate.high);
    const auto number = [&](double limit) { return clearNumber(verdict, limit); };
    if (low == HUGE_VAL) {
        return "never";
    }
    const std::string sign = unitScale(verdict.plan) == 1 ? "" : "%";
    if (std::isfinite(low)) {
        return number(low) +
               (std::isfinite(high) ? " to " + number(high) + sign : sign + " or more");
    }
    return std::isfinite(high) ? number(high) + sign + " or less" : "–";
}

std::string verdictSentence(const GoalVerdict& verdict)
{
    const Estimate& estimate = verdict.estimate;
    const bool hasLimits = std::isfinite(estimate.low) || std::isfinite(estimate.high);
    return fmt::format("{} is {}{}, and should be {}.{}", measureText(verdict.plan),
                       std::isnan(estimate.value) ? "unknown" : figureText(verdict),
                       hasLimits ? fmt::format(" (95%: {})", limitsText(verdict)) : "",
                       boundsText(verdict.plan), verdict.note.empty() ? "" : " " + verdict.note);
}

std::string tallyText(const std::vector<GoalVerdict>& verdicts)
{
    const auto count = [&](GoalStatus status) {
        return std::ranges::count(verdicts, status, &GoalVerdict::status);
    };
    std::vector<std::string> parts{
        fmt::format("{} of {} met", count(GoalStatus::Met), counted(std::ssize(verdicts), "goal"))};
    for (const GoalStatus status : {GoalStatus::Missed, GoalStatus::Unclear}) {
        if (count(status) > 0) {
            parts.push_back(fmt::format("{} {}", count(status), nameOf(status)));
        }
    }
    return join(parts, ", ");
}

} // namespace soundcheck
