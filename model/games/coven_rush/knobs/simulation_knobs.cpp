#include "model/games/coven_rush/knobs/table.h"

#include "model/base/limits.h"

namespace soundcheck {

void addSimulationKnobs(KnobTable& table)
{
    table.category("Simulation");
    table
        .slider("sim.maxWaves", "Wave cap", 60, {10, 200, 1, 1, 100000}, FIELD(simulation.maxWaves))
        .role(Role::Assumption)
        .basic()
        .help("A run that survives this many waves is stopped, and counts as lasting at least that "
              "long.");
    table
        .slider("sim.maxMinutes", "Time cap", 600, {30, 1200, 10, 0.1, limits::runMinutes},
                FIELD(simulation.maxMinutes))
        .unit("min")
        .role(Role::Assumption)
        .basic()
        .help("A run that lasts this long is stopped, and counts as lasting at least that long.");
    table.slider("sim.stallChance", "Stall chance", 0.5, shareSpan, FIELD(simulation.stallChance))
        .role(Role::Assumption)
        .basic()
        .midRun()
        .readBy({"siege", "states"})
        .help("The chance that a marcher stops a hair out of reach and never strikes: a rounding "
              "accident in the game's own simulator. 0.5 is calibrated to the published figures. 0 "
              "is the rule as intended, and takes about 9 minutes off an idle run.");
    table.slider("siege.step", "Time step", 0.5, {0.1, 2, 0.1, 0.05, 10}, FIELD(siege.step))
        .unit("s")
        .role(Role::Assumption)
        .readBy({"siege"})
        .group(ApplyGroup::Physics)
        .help("The siege model's step, and so the length of one frame.");
}

} // namespace soundcheck
