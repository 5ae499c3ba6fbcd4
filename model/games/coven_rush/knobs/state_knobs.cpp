#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {
namespace {

void addFights(KnobTable& table)
{
    table.category("Sieges");
    table.toggle("states.ownKind", "No creature harms its own kind", true, FIELD(states.ownKind))
        .basic()
        .midRun()
        .help("While this holds, happy creatures cannot fight their own area's siege, only "
              "marchers of other kinds.");
    table
        .slider("states.guardRadius", "Reach of a fight", 40, {0, 120, 1, 0, 2000},
                FIELD(states.guardRadius))
        .unit("m")
        .role(Role::Assumption)
        .midRun()
        .help("Enraged creatures this near a happy legend, an area's happy creatures or her army "
              "stop to fight.");
    table.category("Spawner");
    table
        .slider("states.grownSpread", "Spread of grown creatures", 0.35, {0, 0.75, 0.05, 0, 2},
                FIELD(states.grownSpread))
        .unit("areas")
        .role(Role::Assumption)
        .help("How far from the middle of their area grown creatures may appear.");
    table.category("Reach", ApplyGroup::Physics);
    table
        .slider("states.ravenRange", "Raven's share of its range", 0.8, shareSpan,
                FIELD(states.ravenRange))
        .role(Role::Assumption)
        .help("A raven strikes from this share of its range. Its listed reach is 0.9 of it.");
    table.category("Simulation", ApplyGroup::Physics);
    table.slider("states.step", "Time step", 0.5, {0.1, 2, 0.1, 0.05, 10}, FIELD(states.step))
        .unit("s")
        .role(Role::Assumption)
        .help("The creature-state model's step, and so the length of one frame.");
}

void addLastStand(KnobTable& table)
{
    table.category("Last stand");
    table
        .slider("states.hurryAt", "Last stand begins at", 0, shareSpan,
                FIELD(states.lastStand.share))
        .basic()
        .midRun()
        .help("Sieges hurry for good once the soundsystems standing are down to this share of "
              "their peak. At 0 there is no last stand.");
    table
        .slider("states.hurryFactor", "Last stand's hurry", 2, {1, 6, 0.25, 0.01, 100},
                FIELD(states.lastStand.factor))
        .unit("×")
        .basic()
        .midRun()
        .help("Multiplies march speed and damage to soundsystems during the last stand.");
    table
        .slider("states.hurryFromWave", "Earliest last stand", 3, {0, 20, 1, 0, 1e5},
                FIELD(states.lastStand.fromWave))
        .midRun()
        .help("The first wave in which the last stand may begin.");
}

void addBerryCosts(KnobTable& table)
{
    constexpr Span cost{1, 12, 1, 1, 1e4};

    table
        .dropdown("berries.cost.by", "Cost of a level", "value", {"value", "fixed"},
                  FIELD(berries.cost))
        .midRun()
        .inTuning()
        .readBy({"states", "game"})
        .bundle("cost of a level")
        .help("Whether a level costs berries by the F that it gains, or a fixed number as in the "
              "first three versions.");
    table
        .slider("berries.cost.per", "F a berry buys", 3.625, {1, 16, 0.125, 0.01, 1e4},
                FIELD(berries.valuePerBerry))
        .unit("F")
        .basic()
        .midRun()
        .inTuning()
        .readBy({"states", "game"})
        .bundle("cost of a level")
        .help(
            "A level costs the F that it gains divided by this, rounded, and at least one berry.");
    table.slider("berries.cost.young", "Fixed cost, to young", 1, cost, FIELD(berries.fixedCost[0]))
        .midRun()
        .readBy({"states", "game"})
        .bundle("cost of a level")
        .help("The berries that turn a baby young, while the cost is \"fixed\".");
    table.slider("berries.cost.adult", "Fixed cost, to adult", 3, cost, FIELD(berries.fixedCost[1]))
        .midRun()
        .readBy({"states", "game"})
        .bundle("cost of a level")
        .help("The berries that turn a young creature adult, while the cost is \"fixed\".");
}

void addBerries(KnobTable& table)
{
    constexpr Span perArea{0, 60, 1, 0, 1e4};

    table.category("Berries");
    table
        .slider("berries.perArea.min", "Fewest berries an area", 10, perArea,
                FIELD(berries.fewestPerArea))
        .basic()
        .midRun()
        .inTuning("berries.perArea[0]")
        .readBy({"states", "game"})
        .bundle("berries an area")
        .help("Each area starts with at least this many, if it is 112 m wide. In the state model "
              "her army finds the mean of the fewest and the most, once.");
    table
        .slider("berries.perArea.max", "Most berries an area", 15, perArea,
                FIELD(berries.mostPerArea))
        .basic()
        .midRun()
        .inTuning("berries.perArea[1]")
        .readBy({"states", "game"})
        .bundle("berries an area")
        .help("Each area starts with at most this many, if it is 112 m wide. The full rules give "
              "larger areas more.");
    addBerryCosts(table);
    table
        .slider("states.berryReach", "Army feeds within", 20, {0, 200, 5, 0, 1e5},
                FIELD(berries.reach))
        .unit("m")
        .role(Role::Assumption)
        .midRun()
        .help("The army eats the berries of her area once it is this near its goal.");
}

} // namespace

void addStateKnobs(KnobTable& table)
{
    table.readBy({"states"});
    addWitchKnobs(table);
    addBerries(table);
    addMoodKnobs(table);
    addLastStand(table);
    addFights(table);
    addLetterKnobs(table);
    table.readByAll();
}

} // namespace soundcheck
