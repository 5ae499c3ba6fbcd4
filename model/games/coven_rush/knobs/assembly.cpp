#include "model/games/coven_rush/knobs/assembly.h"

#include "model/base/error.h"
#include "model/games/coven_rush/knobs/table.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

const Rules& defaultRules()
{
    static const Rules rules = [] {
        Rules result;
        for (const Row& row : knobRows()) {
            row.field.store(result, row.knob, row.knob.defaultValue);
        }
        return result;
    }();
    return rules;
}

Rules bake(const KnobValues& checkedValues)
{
    const Registry& registry = *covenRushKnobs();
    Rules rules = defaultRules();
    for (const auto& [id, value] : checkedValues) {
        if (const Knob* knob = registry.find(id); knob && knob->control != Control::Curve) {
            knobRows()[knob - registry.knobs().data()].field.store(rules, *knob, value);
        }
    }
    return rules;
}

void requireOrdered(std::string_view range, double min, double max)
{
    if (min > max) {
        throw InputError(fmt::format(
            "{0}.min ({1}) is above {0}.max ({2}). Lower the first or raise the second.", range,
            min, max));
    }
}

void checkCombinations(const Rules& rules)
{
    requireOrdered("map.spot", rules.map.spotNear, rules.map.spotFar);
    requireOrdered("route.rings", rules.waves.fewestRings, rules.waves.mostRings);
    requireOrdered("route.wedges", rules.waves.fewestWedges, rules.waves.mostWedges);

    requireOrdered("berries.perArea", rules.berries.fewestPerArea, rules.berries.mostPerArea);
    requireOrdered("states.relics", rules.states.relics.fewest, rules.states.relics.most);
    requireOrdered("berries.patch.bushes", rules.game.bushes.fewestInPatch,
                   rules.game.bushes.mostInPatch);
    requireOrdered("naps.length", rules.game.naps.shortest, rules.game.naps.longest);
    requireOrdered("legendCircle.radius", rules.game.lairs.smallestCircle,
                   rules.game.lairs.largestCircle);
    const GrowthRules& growth = rules.population.growth;
    if (growth.on && growth.weights == std::array<double, 3>{}) {
        throw InputError("population.growth.weights: all three are 0, so a new creature has no "
                         "level. Raise one, or turn population.growth.on off.");
    }
}

} // namespace

const std::shared_ptr<const Registry>& covenRushKnobs()
{
    static const auto registry = [] {
        std::vector<Knob> knobs;
        for (const Row& row : knobRows()) {
            knobs.push_back(row.knob);
        }
        return std::make_shared<const Registry>(std::move(knobs));
    }();
    return registry;
}

Rules assembleRules(const KnobValues& values)
{
    Rules rules = bake(covenRushKnobs()->checked(values));
    checkCombinations(rules);
    rules.world = composeWorld(rules.worldSettings);
    return rules;
}

ForestLook forestLookOf(const KnobValues& values)
{
    return bake(values).look;
}

} // namespace soundcheck
