#pragma once

#include "model/siege/state.h"

// Puts what happens into words. Each does nothing unless the context collects events.
namespace soundcheck::siege {

/// The besiegers of a fallen soundsystem that set out for one other.
struct Column {
    int target = 0; ///< A soundsystem's index.
    int count = 0;
    Millionths value = 0;
    Millionths joins = 0; ///< The F of the siege that is there already.
};

void tellWake(const Context& context, const State& state, const Soundsystem& soundsystem);
void tellEmptyWave(const Context& context, const State& state);
void tellSiegeBeaten(const Context& context, const State& state, const Soundsystem& soundsystem);
void tellGuardPosted(const Context& context, const State& state, int area);
void tellGuardBeaten(const Context& context, const State& state, int area);
void tellPackBeaten(const Context& context, const State& state, const Soundsystem& target,
                    const Pack& pack);
void tellFall(const Context& context, const State& state, const Soundsystem& soundsystem);
void tellMarch(const Context& context, const State& state, const Soundsystem& fallen,
               const Column& column);
void tellEnd(const Context& context, const State& state);

/// "Lost in wave 8", or nothing while the run goes on.
std::string endingText(const State& state);
/// "F 296"
std::string valueLabel(Millionths value);

} // namespace soundcheck::siege
