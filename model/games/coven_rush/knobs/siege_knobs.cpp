#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {

void addSiegeKnobs(KnobTable& table)
{
    table.category("Sieges");
    table
        .slider("combat.soundsystemHealth", "Soundsystem health", 4000, {500, 16000, 100, 1, 1e6},
                FIELD(combat.soundsystemHealth))
        .basic()
        .midRun()
        .inTuning()
        .help("The damage that a new soundsystem can take. It never heals.");
    table
        .slider("combat.homeHealth", "Home health", 8000, {1000, 32000, 200, 1, 1e6},
                FIELD(combat.homeHealth))
        .basic()
        .inTuning()
        .help("The damage that home can take. A run is lost only when home and every other "
              "soundsystem are down at once.");
    table
        .slider("combat.marchMult", "March speed", 1.5, {0.25, 5, 0.05, 0, 100},
                FIELD(combat.marchMult))
        .unit("×")
        .basic()
        .midRun()
        .group(ApplyGroup::Physics)
        .inTuning()
        .help("How much faster than its amble a besieger walks to its target.");
    table.slider("sim.marchOn", "Share that marches on", 1, shareSpan, FIELD(siege.marchOn))
        .readBy({"siege"})
        .midRun()
        .help("The chance that a besieger goes on to the next soundsystem after a fall. Below 1 "
              "this is attrition; at 0 sieges never merge.");
    table
        .slider("combat.soundsystemRadius", "Soundsystem radius", 2.5, {0, 20, 0.5, 0, 500},
                FIELD(combat.soundsystemRadius))
        .unit("m")
        .group(ApplyGroup::Physics)
        .inTuning()
        .help("A besieger strikes from its own reach plus this.");
    table
        .slider("combat.homeRadius", "Home radius", 9, {0, 40, 0.5, 0, 500},
                FIELD(combat.homeRadius))
        .unit("m")
        .group(ApplyGroup::Physics)
        .inTuning()
        .help("A besieger strikes home from its own reach plus this.");
}

} // namespace soundcheck
