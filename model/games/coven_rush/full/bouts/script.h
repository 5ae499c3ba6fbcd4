#pragma once

#include "model/games/coven_rush/full/bouts/bout.h"
#include "model/games/coven_rush/full/bouts/setup.h"
#include "model/games/coven_rush/full/rules/run.h"
#include "model/games/coven_rush/full/state/controls.h"

// What the engine asks of an arena: to stage a fight, to play the witch, and to call the end.
namespace soundcheck::arena {

/// A checked set-up, with what every step needs of it looked up once.
struct Script {
    /// Throws an InputError for a set-up that cannot be fought.
    explicit Script(const ArenaSetup& given);

    ArenaSetup setup;
    Movement movement = Movement::Stand;
    bool hasFighters = false;      ///< In the party.
    std::vector<full::Lair> lairs; ///< Where each legend stands, the party's first.
};

/// Puts everyone in place on an empty state. The seed shifts each creature a little.
Bout stage(full::Run& run, const Script& script);
full::Controls steer(const full::Run& run, const Script& script, Bout& bout);
/// After each step. It ends the run when the fight is over.
void referee(full::Run& run, const Script& script, Bout& bout);

inline std::span<const full::Creature> partyOf(const full::State& state, const Bout& bout)
{
    return std::span(state.creatures).first(bout.firstEnemy);
}

inline std::span<const full::Creature> enemiesOf(const full::State& state, const Bout& bout)
{
    return std::span(state.creatures).subspan(bout.firstEnemy);
}

/// Whether it is still on her side: leashed, or a legend that is happy.
inline bool standsWithHer(const full::Creature& one)
{
    return one.standing == (one.level == Legend ? full::Standing::Happy : full::Standing::Leashed);
}

/// Whether it is still against her. A beaten legend is wild, but sleeps.
inline bool standsAgainstHer(const full::Creature& one)
{
    return one.level == Legend ? one.standing == full::Standing::Enraged : one.isHostile();
}

/// The F of those that are still in the fight, from their present health.
double partyLeft(const full::Run& run, const Bout& bout);
double enemiesLeft(const full::Run& run, const Bout& bout);

} // namespace soundcheck::arena
