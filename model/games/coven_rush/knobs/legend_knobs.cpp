#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {

void addLegendKnobs(KnobTable& table)
{
    table.category("Legends");
    table.slider("legends.share", "Areas with a legend", 0.5, shareSpan, FIELD(map.legendShare))
        .basic()
        .group(ApplyGroup::LevelConfig)
        .inTuning()
        .help("The share of areas, home aside, that hold a legend.");
    table
        .slider("sim.happyChance", "Chance of a happy legend", 0, shareSpan,
                FIELD(siege.happyChance))
        .readBy({"siege"})
        .basic()
        .midRun()
        .help("The chance that a woken area's soundsystem is guarded by a happy legend rather than "
              "besieged by one.");
    table.toggle("siege.areaLegends", "Legends besiege", true, FIELD(siege.areaLegends))
        .readBy({"siege"})
        .midRun()
        .help("Whether an area's legend wakes with it and besieges its soundsystem, as on 4 "
              "October.");
    table
        .slider("siege.guardRadius", "Happy legend's guard", 30, {0, 100, 1, 0, 1000},
                FIELD(siege.guardRadius))
        .unit("m")
        .readBy({"siege"})
        .help("Besiegers this near a happy legend stop to fight it.");
    table
        .slider("siege.healTime", "Happy legend's healing", 60, {5, 300, 5, 0.1, 36000},
                FIELD(siege.healTime))
        .unit("s")
        .readBy({"siege"})
        .help("How long a happy legend with no enemy near takes to heal from nothing to full.");
}

} // namespace soundcheck
