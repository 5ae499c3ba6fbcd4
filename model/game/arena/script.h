#pragma once

#include "model/game/arena/bout.h"
#include "model/game/arena/setup.h"
#include "model/game/controls.h"
#include "model/game/run.h"

// What the engine asks of an arena: to stage a fight, to play the witch, and to call the end.
namespace soundcheck::arena {

/// A checked set-up, with what every step needs of it looked up once.
struct Script {
    /// Throws an InputError for a set-up that cannot be fought.
    explicit Script(const ArenaSetup& given);

    ArenaSetup setup;
    Movement movement = Movement::Stand;
    bool hasFighters = false; ///< In the party.
};

/// Puts everyone in place on an empty state. The seed shifts each creature a little.
Bout stage(game::Run& run, const Script& script);
game::Controls steer(const game::Run& run, const Script& script, Bout& bout);
/// After each step. It ends the run when the fight is over.
void referee(game::Run& run, const Script& script, Bout& bout);

inline std::span<const game::Creature> partyOf(const game::State& state, const Bout& bout)
{
    return std::span(state.creatures).first(bout.firstEnemy);
}

inline std::span<const game::Creature> enemiesOf(const game::State& state, const Bout& bout)
{
    return std::span(state.creatures).subspan(bout.firstEnemy);
}

/// The F of those that are still in the fight, from their present health.
double partyLeft(const game::Run& run, const Bout& bout);
double enemiesLeft(const game::Run& run, const Bout& bout);

} // namespace soundcheck::arena
