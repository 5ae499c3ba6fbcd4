#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {

void addLogisticsKnobs(KnobTable& table)
{
    table.category("Logistics", ApplyGroup::PlayerStats);
    table.toggle("siege.logistics.on", "Distance costs time", false, FIELD(siege.logistics.on))
        .role(Role::Assumption)
        .readBy({"siege"})
        .basic()
        .bundle("logistics")
        .help("Whether the pretend player and her posse must travel to a siege, and grow more "
              "slowly where areas take longer to visit.");
    table
        .slider("siege.logistics.stopTime", "Time at each stop", 15, {0, 60, 1, 0, 3600},
                FIELD(siege.logistics.stopTime))
        .unit("s")
        .role(Role::Assumption)
        .readBy({"siege"})
        .bundle("logistics")
        .help("Time on the ground at every stop, whatever the size of the area.");
    table
        .slider("siege.logistics.sweep", "Walk at each stop", 1.5, {0, 4, 0.1, 0, 100},
                FIELD(siege.logistics.sweep))
        .unit("areas")
        .role(Role::Assumption)
        .readBy({"siege"})
        .bundle("logistics")
        .help("How far she walks at every stop.");
    table
        .slider("siege.logistics.sigilTime", "Time to place a sigil", 0.5, {0, 5, 0.1, 0, 3600},
                FIELD(siege.logistics.sigilTime))
        .unit("s")
        .role(Role::Assumption)
        .readBy({"siege"})
        .bundle("logistics")
        .help("How long she takes to put a sigil down at every stop.");
    table
        .slider("siege.logistics.referenceWidth", "Reference area", 112, {56, 336, 4, 10, 1e4},
                FIELD(siege.logistics.referenceWidth))
        .unit("m")
        .role(Role::Assumption)
        .readBy({"siege"})
        .bundle("logistics")
        .help("With areas this wide, at the reference speed, she grows at exactly the player's "
              "growth.");
    table
        .slider("siege.logistics.referenceSpeed", "Reference speed", 32, {10, 120, 1, 1, 1e4},
                FIELD(siege.logistics.referenceSpeed))
        .unit("m/s")
        .role(Role::Assumption)
        .readBy({"siege"})
        .bundle("logistics")
        .help(
            "At this treetop speed, in reference areas, she grows at exactly the player's growth.");
}

} // namespace soundcheck
