#pragma once

#include "model/games/coven_rush/siege/state.h"

// Puts what happens into words. Each does nothing unless the context collects events.
namespace soundcheck::siege {

void tellWake(const Context& context, const State& state, const Soundsystem& soundsystem);
void tellEmptyWave(const Context& context, const State& state);
void tellSiegeBeaten(const Context& context, const State& state, const Soundsystem& soundsystem);
/// `left` is the defenders' F after the fight.
void tellDefence(const Context& context, const State& state, const Soundsystem& target, int beaten,
                 Millionths left);
void tellGuardPosted(const Context& context, const State& state, int area);
void tellGuardBeaten(const Context& context, const State& state, int area);
void tellPackBeaten(const Context& context, const State& state, const Soundsystem& target,
                    const Pack& pack);
void tellFall(const Context& context, const State& state, const Soundsystem& soundsystem);
void tellMarch(const Context& context, const State& state, const Soundsystem& fallen,
               const Column& column);
void tellEnd(const Context& context, const State& state);

} // namespace soundcheck::siege
