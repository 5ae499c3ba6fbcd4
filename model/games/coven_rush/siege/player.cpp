#include "model/games/coven_rush/siege/logistics.h"
#include "model/games/coven_rush/siege/narration.h"
#include "model/games/coven_rush/siege/systems.h"
#include "model/games/coven_rush/world/fighting_value.h"

namespace soundcheck::siege {
namespace {

Millionths growthPerStep(const Context& context, const State& state)
{
    const SiegeRules& rules = context.rules.siege;
    if (rules.player.growth == 0 || rules.player.style == PlayerStyle::Bot ||
        state.clock.wave() < rules.player.fromWave) {
        return 0;
    }
    const double travel = rules.logistics.on ? logisticsGrowthFactor(context.rules) : 1;
    return toMillionths(rules.player.growth * context.rules.world.reward * travel / 60 *
                        rules.step);
}

bool canBeat(const State& state, const Soundsystem& soundsystem)
{
    return !soundsystem.besiegers.empty() && soundsystem.siegeValue < state.player.value;
}

std::optional<int> biggestBeatable(const State& state)
{
    std::optional<int> best;
    for (const int index : state.standing) {
        const Soundsystem& soundsystem = state.soundsystems[index];
        if (canBeat(state, soundsystem) &&
            (!best || soundsystem.siegeValue > state.soundsystems[*best].siegeValue)) {
            best = index;
        }
    }
    return best;
}

/// After a journey the siege may have gone or grown, and she loses the time all the same.
void fight(const Context& context, State& state, Soundsystem& soundsystem)
{
    PretendPlayer& player = state.player;
    const SiegeRules& rules = context.rules.siege;
    player.busyUntil = state.now + stepsIn(rules.player.fightTime, rules.step);
    player.position = soundsystem.position;
    player.boundFor.reset();
    if (!canBeat(state, soundsystem)) {
        return;
    }
    player.value = toMillionths(
        valueLeft(fromMillionths(player.value), fromMillionths(soundsystem.siegeValue)));
    ++player.siegesBeaten;
    tellSiegeBeaten(context, state, soundsystem);
    state.settle(soundsystem);
    soundsystem.besiegers.clear();
    state.forecast(soundsystem);
}

void setOut(const Context& context, State& state, int target)
{
    PretendPlayer& player = state.player;
    const double metres = distance(player.position, state.soundsystems[target].position);
    player.busyUntil =
        state.now + stepsIn(secondsToReach(context.rules, metres), context.rules.siege.step);
    player.boundFor = target;
}

/// The F that she must pass to have a siege to take, or `never` if there is no siege.
Millionths valueToBeat(const State& state)
{
    Millionths weakest = never;
    for (const int index : state.standing) {
        const Soundsystem& soundsystem = state.soundsystems[index];
        if (!soundsystem.besiegers.empty()) {
            weakest = std::min(weakest, soundsystem.siegeValue);
        }
    }
    // A siege that a happy legend is wearing down may be beatable at any step.
    const auto wearsDown = [](const Guard& guard) { return guard.fighting && guard.blow > 0; };
    return std::ranges::any_of(state.guards, wearsDown) ? 0 : weakest;
}

} // namespace

void playerActs(const Context& context, State& state)
{
    if (context.rules.siege.player.style == PlayerStyle::Bot) {
        recruiterActs(context, state);
        defendSoundsystems(context, state);
        return;
    }
    growPlayer(context, state, 1);
    if (state.now < state.player.busyUntil || (state.player.value == 0 && !state.player.boundFor)) {
        return;
    }
    if (state.player.boundFor) {
        fight(context, state, state.soundsystems[*state.player.boundFor]);
    } else if (const auto target = biggestBeatable(state)) {
        if (context.rules.siege.logistics.on) {
            setOut(context, state, *target);
        } else {
            fight(context, state, state.soundsystems[*target]);
        }
    }
}

Step nextPlayerStep(const Context& context, const State& state)
{
    if (context.rules.siege.player.style == PlayerStyle::Bot) {
        return std::min(nextRecruiterStep(context, state), nextDefenceStep(context, state));
    }
    const PretendPlayer& player = state.player;
    if (player.boundFor) {
        return player.busyUntil;
    }
    const Millionths growth = growthPerStep(context, state);
    const Millionths needed = player.value > 0 || growth > 0 ? valueToBeat(state) : never;
    if (needed == never) {
        return never;
    }
    return std::max(player.busyUntil, state.now + stepsToCover(needed + 1 - player.value, growth));
}

void growPlayer(const Context& context, State& state, Step steps)
{
    state.player.value += steps * growthPerStep(context, state);
}

} // namespace soundcheck::siege
