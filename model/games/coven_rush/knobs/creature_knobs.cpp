#include "model/games/coven_rush/knobs/table.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

struct LevelDefaults {
    double hp;
    double dps;
};

constexpr std::array<LevelDefaults, levelCount> levelDefaults{
    {{30, 0}, {60, 4}, {120, 7}, {480, 12}}};
constexpr std::array shortReachDefaults{1.7, 2.2};
constexpr Span reachSpan{0, 50, 0.1, 0, 1000};

void addLevels(KnobTable& table)
{
    for (int level = Baby; level <= Legend; ++level) {
        const std::string_view name = levelNames[level];
        const auto [hp, dps] = levelDefaults[level];
        Row& health =
            table
                .slider(fmt::format("levels.hp.{}", name), capitalised(name) + " health", hp,
                        {5, hp * 4, 5, 0.1, 1e5}, FIELD(creatures.hp[level]))
                .inFile("combat.json", fmt::format("levels.hp[{}]", level))
                .inTable("Levels", name, "health")
                .help(fmt::format(
                    "The health of each {}. Its fighting value F is √(health × damage a second).",
                    name));
        if (level == Baby) {
            // Babies never attack, so they have no damage to tune.
            health.readBy({"states", "game"}).midRun();
            continue;
        }
        health.basic().midRun();
        table
            .slider(fmt::format("levels.dps.{}", name), capitalised(name) + " damage", dps,
                    {0, dps * 4, 0.5, 0, 1e4}, FIELD(creatures.dps[level]))
            .unit("/s")
            .basic()
            .midRun()
            .inFile("combat.json", fmt::format("levels.dps[{}]", level))
            .inTable("Levels", name, "damage")
            .help(fmt::format("The damage that each {} deals a second.", name));
    }
}

void addSpeeds(KnobTable& table)
{
    table.category("Creatures", ApplyGroup::Physics);
    table.slider("creatureSpeed", "Amble", 0.6, {0.1, 3, 0.05, 0, 100}, FIELD(creatures.speed))
        .unit("m/s")
        .midRun()
        .inTuning()
        .help("How fast a creature wanders. It marches at this times the march speed.");
    table
        .slider("legendSpeed", "Legend's amble", 0.35, {0.05, 2, 0.05, 0, 100},
                FIELD(creatures.legendSpeed))
        .unit("m/s")
        .readBy({"siege"})
        .midRun()
        .inTuning()
        .help("How fast a besieging legend wanders. It marches at this times the march speed.");
    table
        .slider("creatureSpeeds.fastMult", "Fast species", 1.7, {1, 4, 0.1, 0, 100},
                FIELD(creatures.fastMult))
        .unit("×")
        .inTuning()
        .help("How much faster hares, stoats and martens are.");
    table
        .slider("creatureSpeeds.spread", "Personal pace", 0.3, {0, 0.9, 0.05, 0, 1},
                FIELD(creatures.paceSpread))
        .help("Each starting creature's speed is multiplied by a factor within this much of 1.");
}

void addReach(KnobTable& table)
{
    table.category("Reach", ApplyGroup::Physics);
    table
        .dropdown("reach.rule", "Reach", "species", {"short", "species"},
                  FIELD(creatures.reachRule))
        .bundle("rule of reach")
        .help("Whether every kind has the one short reach of the first two versions, or each its "
              "own.");
    for (int age = 0; age < 2; ++age) {
        const std::string_view level = levelNames[Young + age];
        table
            .slider(fmt::format("reach.short.{}", level), fmt::format("Short reach, {}", level),
                    shortReachDefaults[age], reachSpan, FIELD(creatures.shortReach[age]))
            .unit("m")
            .bundle("rule of reach")
            .help("The reach of every kind while the rule is \"short\". The original value is "
                  "lost: this one is calibrated to the published figures.");
    }
    for (std::size_t kind = 0; kind < reachKinds.size(); ++kind) {
        const ReachKind& row = reachKinds[kind];
        for (int age = 0; age < 2; ++age) {
            const std::string_view level = levelNames[Young + age];
            table
                .slider(fmt::format("reach.{}.{}", row.id, level),
                        fmt::format("{} reach, {}", capitalised(row.id), level), row.metres[age],
                        reachSpan, FIELD(creatures.reach[kind][age]))
                .inTable("Reach", row.id, level)
                .unit("m")
                .help(fmt::format("How far from a soundsystem's edge {} {} strike it.", level,
                                  row.who));
        }
    }
    table.slider("reach.legend", "Legend's reach", 8, reachSpan, FIELD(creatures.legendReach))
        .unit("m")
        .readBy({"siege"})
        .help("How far from a soundsystem's edge a besieging legend strikes it.");
}

void addStrengths(KnobTable& table)
{
    table.category("Species strength");
    for (std::size_t species = 0; species < allSpecies.size(); ++species) {
        const std::string_view name = allSpecies[species].name;
        table
            .slider(fmt::format("strength.species.{}", name), capitalised(name) + " strength", 1,
                    {0.25, 3, 0.05, 0.05, 20}, FIELD(creatures.strength[species]))
            .unit("×")
            .inFile("combat.json")
            .inTable("Species", name, "strength")
            .help(fmt::format("Multiplies the health and damage of every {} but the legend, and "
                              "divides their number, so an area's F stays about the same.",
                              name));
    }
}

} // namespace

void addCreatureKnobs(KnobTable& table)
{
    table.category("Creatures");
    addLevels(table);
    addSpeeds(table);
    table.readBy({"siege", "states"}); // The full rules work reach out from each attack.
    addReach(table);
    table.readByAll();
    addStrengths(table);
}

} // namespace soundcheck
