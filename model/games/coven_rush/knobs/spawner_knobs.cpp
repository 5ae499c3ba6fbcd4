#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {

void addSpawnerKnobs(KnobTable& table)
{
    constexpr Span startCount{0, 8, 1, 0, 1000};
    constexpr Span weight{0, 5, 0.25, 0, 1000};

    table.category("Spawner");
    table
        .slider("population.growth.perWave", "Growth per wave", 0.5, {0, 2, 0.05, 0, 100},
                FIELD(population.growth.perWave))
        .basic()
        .midRun()
        .inTuning()
        .help("Creatures that every wild area gains each wave. Fractions add up until they make a "
              "whole creature, so the effect is a staircase.");
    table
        .slider("population.start.babies", "Babies at the start", 1, startCount,
                FIELD(population.start[Baby]))
        .inTuning()
        .readBy({"states", "game"})
        .help("Babies in each area when the run begins. They never besiege, but they can be "
              "invited.");
    table
        .slider("population.start.young", "Young at the start", 1, startCount,
                FIELD(population.start[Young]))
        .basic()
        .inTuning()
        .help("Young creatures in each area when the run begins.");
    table
        .slider("population.start.adults", "Adults at the start", 0, startCount,
                FIELD(population.start[Adult]))
        .basic()
        .inTuning()
        .help("Adults in each area when the run begins.");
    table.toggle("population.growth.on", "Wild areas grow", true, FIELD(population.growth.on))
        .midRun()
        .inTuning()
        .help("Whether wild areas gain creatures at all.");
    table
        .slider("population.growth.weights.baby", "Weight of babies", 1, weight,
                FIELD(population.growth.weights[Baby]))
        .midRun()
        .inTuning("population.growth.weights[0]")
        .bundle("mix of growth")
        .help("How likely a new creature is to be a baby, against the other two weights.");
    table
        .slider("population.growth.weights.young", "Weight of young", 1, weight,
                FIELD(population.growth.weights[Young]))
        .midRun()
        .inTuning("population.growth.weights[1]")
        .bundle("mix of growth")
        .help("How likely a new creature is to be young, against the other two weights.");
    table
        .slider("population.growth.weights.adult", "Weight of adults", 1, weight,
                FIELD(population.growth.weights[Adult]))
        .midRun()
        .inTuning("population.growth.weights[2]")
        .bundle("mix of growth")
        .help("How likely a new creature is to be an adult, against the other two weights.");
    table
        .slider("sim.adultsPerDistance", "Adults by distance", 0, {0, 4, 0.25, 0, 100},
                FIELD(population.adultsPerDistance))
        .role(Role::Assumption)
        .help("Extra starting adults for each area's width between an area and home. It stands in "
              "for the game's first population table, which is lost.");
    table
        .slider("sim.startSpread", "Spread at the start", 0.75, {0, 1.5, 0.05, 0, 2},
                FIELD(population.startSpread))
        .unit("areas")
        .help("How far from the middle of their area the starting creatures may stand.");
}

} // namespace soundcheck
