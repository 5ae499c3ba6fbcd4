#include "model/lab/goals/common_goals.h"

#include "model/base/text.h"
#include "model/lab/experiments/knob_range.h"

#include <fmt/format.h>

#include <cmath>

namespace soundcheck {
namespace {

/// Any less, and the seeds of a slow game could never show that a goal is met.
constexpr double leeway = 0.1;

std::string exactWithUnit(double value, const MetricInfo& metric)
{
    return exactNumber(value) + (metric.unit.empty() ? "" : " " + metric.unit);
}

double toThreeDigits(double value)
{
    return parseNumber(fmt::format("{:.2e}", value)).value_or(value);
}

} // namespace

Goal aimingAt(const ModelDescription& model, const Player& player, double target)
{
    const MetricInfo& headline = model.metrics.front();
    const double room = std::abs(target) * leeway;
    return {.name = fmt::format("{}{} is about {}", headline.label,
                                player.play.empty() ? "" : " for " + player.play,
                                exactWithUnit(target, headline)),
            .runs = {headline.id, player.id},
            .min = tidied(target - room),
            .max = tidied(target + room)};
}

std::optional<Goal> keepingTheGap(const Comparison& comparison, int preset)
{
    const SkillGap* found =
        comparison.findGap(preset, static_cast<int>(comparison.players.size()) - 1);
    if (found == nullptr || std::isnan(found->gap.mean) || comparison.model.players.empty()) {
        return std::nullopt;
    }
    const MetricInfo& headline = comparison.headlineInfo();
    const double least = toThreeDigits(found->gap.mean - leeway * std::abs(found->gap.mean));
    return Goal{.name = "The skill gap is at least " + exactWithUnit(least, headline),
                .runs = {headline.id, comparison.players.back().id},
                .minus = GoalRuns{.player = comparison.gapBase().id},
                .min = least};
}

} // namespace soundcheck
