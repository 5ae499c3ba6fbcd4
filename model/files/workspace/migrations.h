#pragma once

#include <string>
#include <vector>

// What released formats held that today's classes do not.
namespace soundcheck::archive {

struct ReleasedArenaGroup {
    std::string species;
    int level = 0;
    int count = 0;
};

/// Formats 2 and 3 held each field of a set-up of Coven Rush's arena.
struct ReleasedArena {
    std::vector<ReleasedArenaGroup> party;
    std::vector<ReleasedArenaGroup> enemies;
    bool enraged = false;
    int layout = 0;
    double distance = 0;
    double areaRadius = 0;
    double timeCap = 0;
    std::string movement;
    double pace = 0;
    bool invites = false;
    bool endlessHits = false;
    bool firstMoveOnly = false;
    std::vector<std::string> buffs;
};

/// As StartingState::text.
std::string startingText(const ReleasedArena& arena);

} // namespace soundcheck::archive
