#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {

void addFlowKnobs(KnobTable& table)
{
    table.category("Game flow");
    table
        .slider("party.interval", "Time between waves", 300, {30, 600, 5, 1, 36000},
                FIELD(waves.interval))
        .unit("s")
        .basic()
        .midRun()
        .inTuning()
        .help("How long the countdown to each wave runs.");
    table.slider("boot.time", "Boot-up time", 300, {0, 600, 10, 0, 36000}, FIELD(waves.bootTime))
        .unit("s")
        .basic()
        .inTuning()
        .help("Quiet time before the first countdown starts. The player already grows during it.");
    table
        .slider("party.startDelay", "Start delay", 0, {0, 600, 10, 0, 36000},
                FIELD(waves.startDelay))
        .unit("s")
        .inTuning()
        .help("A further wait between the boot-up and the first countdown.");
    table
        .slider("party.areasPerWave", "Areas woken a wave", 1, {1, 4, 1, 1, 20},
                FIELD(waves.areasPerWave))
        .inTuning()
        .help("How many areas each wave wakes. Each gets a soundsystem and a siege.");
    table
        .slider("party.lossPenalty", "Loss penalty", 60, {0, 180, 5, 0, 36000},
                FIELD(waves.lossPenalty))
        .unit("s")
        .midRun()
        .inTuning()
        .help("Each fallen soundsystem brings the next wave this much sooner. The siege model "
              "applies it only when told to (sim.lossPenalty).");
    table.toggle("sim.lossPenalty", "Penalty in the siege model", false, FIELD(siege.lossPenalty))
        .role(Role::Assumption)
        .readBy({"siege"})
        .midRun()
        .help("Whether the siege model applies the loss penalty. The published siege figures do "
              "not.");
}

} // namespace soundcheck
