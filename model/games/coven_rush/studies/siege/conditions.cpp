#include "model/games/coven_rush/studies/siege/conditions.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr const char* intervalKnob = "party.interval";

Condition conditionAt(const StudyContext& context, const Preset& preset, double interval)
{
    return {preset, interval, context.knobsFor(preset, {{intervalKnob, interval}})};
}

} // namespace

std::string Condition::label() const
{
    return fmt::format("{} at {}", preset.name, intervalLabel(interval));
}

double Condition::growthLike(double publishedGrowth) const
{
    return publishedGrowth * publishedInterval / interval;
}

std::vector<Condition> conditionsOf(const StudyContext& context)
{
    const Registry& registry = *context.model->describe().registry;
    const bool fixed = context.settings.contains(intervalKnob);
    std::vector<Condition> conditions;
    if (!fixed) {
        for (const Preset& preset : context.presets) {
            conditions.push_back(conditionAt(context, preset, publishedInterval));
        }
    }
    for (const Preset& preset : context.presets) {
        const double interval = registry.numberIn(context.knobsFor(preset), intervalKnob);
        if (fixed || interval != publishedInterval) {
            conditions.push_back(conditionAt(context, preset, interval));
        }
    }
    return conditions;
}

std::string intervalLabel(double interval)
{
    return exactNumber(interval) + " s waves";
}

} // namespace soundcheck
