#include "model/lab/decisions/scores.h"

#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/goals/goal_text.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

/// "at least 48 minutes" becomes "≥ 48".
std::string shortFigure(std::string text, const std::string& unit)
{
    constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"at least ", "≥ "}, {"at most ", "≤ "}});
    for (const auto& [words, sign] : signs) {
        if (text.starts_with(words)) {
            text.replace(0, words.size(), sign);
        }
    }
    for (const std::string& tail : {std::string(" within the cap"), " " + unit}) {
        if (text.ends_with(tail) && tail != " ×") {
            text.resize(text.size() - tail.size());
        }
    }
    return text;
}

double meritOf(const Goal& goal, double value)
{
    if (goal.min && goal.max) {
        return -std::abs(value - std::clamp(value, *goal.min, *goal.max));
    }
    return goal.min ? value : -value;
}

Grade gradeOf(const Difference& change, Better better)
{
    if (!isClear(change)) {
        return change.verdict == Verdict::Identical ? Grade::Same : Grade::Unclear;
    }
    if (better == Better::Unstated) {
        return Grade::Moved;
    }
    return (change.verdict == Verdict::Higher) == (better == Better::Higher) ? Grade::Good
                                                                             : Grade::Bad;
}

} // namespace

Better betterWayOf(const Goal& goal)
{
    return goal.min && goal.max ? Better::Unstated : goal.min ? Better::Higher : Better::Lower;
}

Score scoreOf(const GoalVerdict& verdict)
{
    constexpr std::array grades{Grade::Good, Grade::Bad, Grade::Unclear};
    const PlannedGoal& plan = verdict.plan;
    const double scale = unitScale(plan);
    return {.value = verdict.estimate.value * scale,
            .low = verdict.estimate.low * scale,
            .high = verdict.estimate.high * scale,
            .merit = meritOf(plan.goal, verdict.estimate.value),
            // A model that ignores part of the preset cannot say how the preset does.
            .grade = plan.ignored.empty() ? grades.at(static_cast<std::size_t>(verdict.status))
                                          : Grade::Unclear,
            .figure = shortFigure(figureText(verdict), unitOf(plan)),
            .interval = limitsText(verdict),
            .evidence = verdictSentence(verdict),
            .model = plan.model->describe().name,
            .seeds = plan.seeds.size()};
}

Score scoreOf(const MeasuredRuns& runs, const ScoreRow& row)
{
    const Comparison& comparison = *runs.comparison;
    const SkillGap* gap = runs.isGap ? comparison.findGap(runs.preset, runs.player) : nullptr;
    const Summary& summary = gap != nullptr ? gap->gap : runs.outcome().summaries[runs.metric];
    const double scale = summary.toPercent > 0 ? summary.toPercent : 1;
    Score score{.value = summary.mean * scale,
                .low = summary.low * scale,
                .high = summary.high * scale,
                .merit = row.better == Better::Lower ? -summary.mean : summary.mean,
                .figure = shortFigure(meanText(summary), row.unit),
                .interval = intervalText(summary),
                .model = comparison.model.name,
                .seeds = comparison.seedCount()};
    score.evidence = summary.count == 0 ? row.label + " has no value on these seeds."
                                        : fmt::format("{} is {} (95%: {}).", row.label,
                                                      meanText(summary, row.unit), score.interval);
    if (runs.preset > 0) {
        score.change = gap != nullptr ? gap->change : runs.outcome().differences[runs.metric];
        score.grade = gradeOf(*score.change, row.better);
        score.evidence += fmt::format(" Change from {}: {}.", comparison.presets.front().name,
                                      changeText(*score.change, row.unit));
        if (const std::string unread = unreadKnobs(comparison, runs.preset); !unread.empty()) {
            score.grade = score.grade == Grade::Same ? Grade::Unread : score.grade;
            score.evidence +=
                fmt::format(" The {} does not read {}.", comparison.model.name, unread);
        }
    }
    if (summary.absent > 0 && summary.count > 0) {
        score.evidence += fmt::format(" {} had no value.", counted(summary.absent, "run"));
    }
    return score;
}

} // namespace soundcheck
