#pragma once

#include "model/games/coven_rush/full/state/creature.h"

#include <string>

namespace soundcheck::arena {

/// How a fight ended. The numbers are those of the metric `ending`.
enum class Result : unsigned char {
    None,
    PartyWon,
    EnemiesWon,
    BothFell,
    AllInvited,
    Knockout,
    Stalemate, ///< The cap came before either side had won.
    Lasted,    ///< The cap came, as it was bound to: nobody there could beat the enemies.
    Caught,    ///< This and the next two end a fight of one move.
    Escaped,
    Winded, ///< She escaped, and the charger was left helpless.
};
constexpr int resultCount = 11;

/// "stalemate": the word that files hold.
std::string_view nameOf(Result result);
/// "Stalemate at the time cap", or nothing while the fight goes on.
std::string_view endingText(Result result);

/// What a scripted witch remembers from one step to the next.
struct MoverMemory {
    std::string_view caption = "standing"; ///< Always a literal.
    full::Handle quarry = full::nobody;
    full::Tick choosesAt = 0;
    Point escape; ///< The way that she is leaving by, once she has chosen one.
    bool blinked = false;
    bool healing = false;
    int heals = 0;
};

/// All that changes during a fight, besides the game's own state.
struct Bout {
    Result result = Result::None;
    full::Handle firstEnemy = 0; ///< The party's handles come before it.
    double partyAtStart = 0;     ///< F.
    double enemiesAtStart = 0;
    full::Tick firstHit = full::farOff;
    full::Tick thirdHit = full::farOff;
    full::Handle charger = full::nobody; ///< The first enemy to begin a charge or a leap.
    int hitsBeforeCharge = 0;
    MoverMemory mover;
};

} // namespace soundcheck::arena
