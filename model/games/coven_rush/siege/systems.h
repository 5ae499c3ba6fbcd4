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
