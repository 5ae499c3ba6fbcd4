#pragma once

#include "model/games/coven_rush/siege/state.h"

// The parts of a step, in the order in which the engine calls them. Each has a file of its own.
namespace soundcheck::siege {

// waves.cpp
void startWave(const Context& context, State& state);

// player.cpp
/// Grows her by one step, and lets her take a siege.
void playerActs(const Context& context, State& state);
/// The first later step at which she could take a siege, if nothing else changes.
Step nextPlayerStep(const Context& context, const State& state);
void growPlayer(const Context& context, State& state, Step steps);

// recruiter.cpp
/// player.cpp hands over to these, and to those below, if she stands for the skilled bot.
void recruiterActs(const Context& context, State& state);
Step nextRecruiterStep(const Context& context, const State& state);

// garrisons.cpp
/// Takes a whole wave's toll of her animals.
void sufferAngryLegends(const Context& context, State& state);
/// Lets her animals fight the besiegers that have reached them.
void defendSoundsystems(const Context& context, State& state);
/// The first step at which more will have.
Step nextDefenceStep(const Context& context, const State& state);

// guards.cpp
void postGuard(const Context& context, State& state, int area);
/// Stops the besiegers that are near a happy legend, and releases those that no longer are.
void engageGuards(const Context& context, State& state);
/// The first later step at which those fights may differ.
Step nextGuardStep(const State& state);
/// Plays out the `steps` that led to state.now, over which the fights stayed the same.
void fightGuards(const Context& context, State& state, Step steps);

// falls.cpp
void resolveFalls(const Context& context, State& state);

} // namespace soundcheck::siege
