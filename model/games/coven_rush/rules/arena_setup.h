#pragma once

#include "model/api/starting_state.h"
#include "model/games/coven_rush/rules/species.h"

#include <string>
#include <vector>

namespace soundcheck {

/// Creatures of one species and level.
struct ArenaGroup {
    std::string species;
    Level level = Adult;
    int count = 1;

    bool operator==(const ArenaGroup&) const = default;
};

enum class ArenaLayout {
    Lines,   ///< The two sides face each other.
    Ring,    ///< The enemies stand evenly round the middle.
    Scatter, ///< The enemies fill a disc round the middle.
};

/// One fight on open ground, with no waves. A run can start from it instead of from a whole forest.
struct ArenaSetup {
    std::string name;
    std::vector<ArenaGroup> party; ///< Leashed, and so on her side.
    std::vector<ArenaGroup> enemies;
    bool enraged = false; ///< Otherwise the enemies are wild, and can be invited.
    ArenaLayout layout = ArenaLayout::Lines;
    double distance = 25;  ///< Metres between the lines, or the radius of the ring or disc.
    double areaRadius = 0; ///< How far the enemies' own ground reaches. 0 is without end.
    double timeCap = 120;  ///< Seconds, after which the fight is a stalemate.
    std::string movement;  ///< How the witch moves. Empty if she is not there.
    double pace = 0.3;     ///< The share of her ground speed at which she circles.
    bool invites = false;  ///< Whether she throws letters.
    bool endlessHits = false;
    bool firstMoveOnly = false;     ///< It ends with the enemy's first charge or leap.
    std::vector<std::string> buffs; ///< By the species of the legend that gives each copy.

    bool operator==(const ArenaSetup&) const = default;
};

StartingState startOf(const ArenaSetup& arena);
/// Throws an InputError for a text that startOf() did not write.
ArenaSetup arenaOf(const StartingState& start);

std::vector<ArenaSetup> arenasOf(const std::vector<StartingState>& starts);

} // namespace soundcheck
