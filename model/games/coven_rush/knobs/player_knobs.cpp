#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {

void addPlayerKnobs(KnobTable& table)
{
    table.category("Player", ApplyGroup::PlayerStats);
    table
        .dropdown("player.style", "Pretend player", "growing", {"growing", "bot"},
                  FIELD(siege.player.style))
        .role(Role::Player)
        .readBy({"siege"})
        .help(
            "\"growing\" is one number that grows steadily. \"bot\" recruits and defends as the "
            "full rules' skilled bot does, and so forecasts her. A named player sets this itself.");
    table
        .slider("player.growth", "Player's growth", 0, {0, 100, 0.5, 0, 1e4},
                FIELD(siege.player.growth))
        .unit("F/min")
        .role(Role::Player)
        .readBy({"siege"})
        .basic()
        .midRun()
        .help("Fighting value that the pretend player gains a minute. At 0 she is idle. A named "
              "player sets this itself.");
    table
        .slider("player.fightTime", "Time a fight takes", 30, {0, 120, 5, 0, 36000},
                FIELD(siege.player.fightTime))
        .unit("s")
        .role(Role::Player)
        .readBy({"siege"})
        .basic()
        .midRun()
        .help("How long she is busy after beating a siege.");
    table
        .slider("player.fromWave", "Starts playing at wave", 0, {0, 20, 1, 0, 10000},
                FIELD(siege.player.fromWave))
        .role(Role::Player)
        .readBy({"siege"})
        .midRun()
        .help("The wave from which she grows. At 0 she grows through the boot-up too.");
}

} // namespace soundcheck
