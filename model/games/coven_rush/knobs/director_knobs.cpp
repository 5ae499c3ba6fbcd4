#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {

void addDirectorKnobs(KnobTable& table)
{
    table.category("Director");
    table.toggle("director.on", "Use the director", false, FIELD(siege.director.on))
        .readBy({"siege"})
        .basic()
        .midRun()
        .bundle("director")
        .help("Whether a growing budget of F buys extra adults for the next wave's area.");
    table.slider("director.alpha", "Push-back (α)", 0, shareSpan, FIELD(siege.director.alpha))
        .readBy({"siege"})
        .basic()
        .midRun()
        .bundle("director")
        .help("At 0 the director ignores the player. Higher, it sends more against one who is "
              "ahead of what it expects, and less against one who is behind.");
    table.slider("director.base", "Base budget", 0, {0, 200, 5, 0, 1e4}, FIELD(siege.director.base))
        .unit("F")
        .readBy({"siege"})
        .midRun()
        .bundle("director")
        .help("The part of the budget that does not grow.");
    table
        .slider("director.perWave", "Growing budget", 4, {0, 20, 0.25, 0, 1e3},
                FIELD(siege.director.perWave))
        .unit("F")
        .readBy({"siege"})
        .midRun()
        .bundle("director")
        .help("Multiplies the part of the budget that grows with time.");
    table
        .slider("director.power", "Budget's power", 1.5, {0.5, 2.5, 0.05, 0, 4},
                FIELD(siege.director.power))
        .readBy({"siege"})
        .midRun()
        .bundle("director")
        .help("The budget grows with minutes, or waves, raised to this power.");
    table
        .slider("director.expected", "Expected growth", 50, {1, 100, 1, 0.01, 1e4},
                FIELD(siege.director.expected))
        .unit("F/min")
        .readBy({"siege"})
        .midRun()
        .bundle("director")
        .help("The player's growth at which the director neither pushes nor eases.");
    table.toggle("director.byWave", "Count in waves", false, FIELD(siege.director.byWave))
        .readBy({"siege"})
        .midRun()
        .bundle("director")
        .help("Whether the budget grows with the wave's number rather than with minutes since the "
              "boot-up.");
}

} // namespace soundcheck
