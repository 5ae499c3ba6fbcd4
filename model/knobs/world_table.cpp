#include "model/knobs/world_knobs.h"

#include <algorithm>

namespace soundcheck {
namespace {

Knob worldKnob(Knob knob)
{
    knob.category = "World difficulty";
    knob.applyGroup = ApplyGroup::WorldKnobs;
    knob.advanced = knob.control == Control::Slider;
    knob.bundle = "world difficulty";
    return knob;
}

Knob worldChoice(std::string id, std::string label, KnobValue usual,
                 std::vector<std::string> options, std::string help)
{
    return worldKnob({.id = std::move(id),
                      .label = std::move(label),
                      .control = options.empty() ? Control::Toggle : Control::Dropdown,
                      .defaultValue = std::move(usual),
                      .options = std::move(options),
                      .help = std::move(help)});
}

Knob baseMultiplier(const WorldField& field, std::string label, double usual, std::string help)
{
    return worldKnob({.id = "world." + std::string(field.id),
                      .label = std::move(label),
                      .defaultValue = usual,
                      .min = field.mustBePositive ? 0.1 : 0,
                      .max = 3,
                      .step = 0.05,
                      .lowLimit = field.mustBePositive ? 0.01 : 0,
                      .highLimit = 10,
                      .unit = "×",
                      .help = std::move(help)});
}

} // namespace

std::vector<Knob> worldKnobs()
{
    return {
        worldChoice("world.enabled", "Use world difficulty", false, {},
                    "Multiplies the rules by base × planet × rarity × challenge. The base halves "
                    "the enemy's health and cuts its damage by a quarter, so this alone makes the "
                    "game easier. While it is off, the other world knobs do nothing."),
        worldChoice("world.planet", "Planet", std::string("standard"), {"standard", "voidstar"},
                    "Voidstar doubles the number of enemies."),
        worldChoice("world.rarity", "Rarity", std::string("legendary"),
                    {"common", "uncommon", "rare", "epic", "legendary"},
                    "Scales enemy count, health and damage, from a half for common to the whole "
                    "for legendary."),
        worldChoice("world.challenge", "Challenge", false, {},
                    "Half as much again of enemy count, health and damage, for twice the reward."),
        baseMultiplier(worldFields[0], "Base enemy health", 0.5, "Multiplies enemies' health."),
        baseMultiplier(worldFields[1], "Base enemy damage", 0.75, "Multiplies enemies' damage."),
        baseMultiplier(worldFields[2], "Base enemy speed", 1, "Multiplies enemies' speed."),
        baseMultiplier(worldFields[3], "Base enemy count", 1,
                       "Multiplies how many enemies there are at the start, and how many come."),
        baseMultiplier(worldFields[4], "Base reward", 1, "Multiplies what the player gains."),
    };
}

WorldSettings worldSettingsOf(const KnobValues& values)
{
    static const std::vector<Knob> knobs = worldKnobs();
    // A game may have a knob of its own under one of these ids.
    const auto valueAt = [&](std::size_t row) -> const KnobValue& {
        const KnobValue& value = valueOf(knobs[row], values);
        return value.index() == knobs[row].defaultValue.index() ? value : knobs[row].defaultValue;
    };
    const auto optionAt = [&](std::size_t row) {
        const std::vector<std::string>& options = knobs[row].options;
        const auto found = std::ranges::find(options, valueText(valueAt(row)));
        return std::min(found, options.end() - 1) - options.begin();
    };
    WorldSettings settings{.enabled = std::get<bool>(valueAt(0)),
                           .planet = static_cast<Planet>(optionAt(1)),
                           .rarity = static_cast<Rarity>(optionAt(2)),
                           .challenge = std::get<bool>(valueAt(3))};
    constexpr std::size_t firstMultiplier = 4;
    for (std::size_t row = firstMultiplier; row < knobs.size(); ++row) {
        settings.base.*worldFields[row - firstMultiplier].member = std::get<double>(valueAt(row));
    }
    return settings;
}

} // namespace soundcheck
