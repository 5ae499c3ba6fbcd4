#include "model/games/coven_rush/siege/narration.h"

#include "model/base/text.h"
#include "model/games/coven_rush/world/terrain.h"

#include <algorithm>
#include <fmt/format.h>

namespace soundcheck::siege {
namespace {

/// What happens at the start of a step shows in the frame after it.
enum class Moment { StartOfStep, EndOfStep };

Toll tollOf(const Context& context, const State& state)
{
    Millionths damage = 0;
    for (const Soundsystem& soundsystem : state.soundsystems) {
        damage += soundsystem.fullHealth - state.healthOf(soundsystem);
    }
    return {fromMillionths(damage), context.secondsAt(state.quietSteps)};
}

/// The one whose blows were heaviest as it fell.
int speciesThatFelled(const Context& context, const State& state, const Soundsystem& soundsystem)
{
    std::array<Millionths, allSpecies.size()> blows{};
    for (const Pack& pack : state.packsAt(soundsystem)) {
        if (pack.firstBlow < soundsystem.fallsAt) {
            blows[context.forest.area(pack.origin).species] += pack.blow * pack.count;
        }
    }
    return static_cast<int>(std::ranges::max_element(blows) - blows.begin());
}

template <typename Describe>
void tell(const Context& context, const State& state, Moment moment, Describe describe)
{
    if (context.events == nullptr) {
        return;
    }
    ForestEvent event = describe();
    event.time = context.secondsAt(state.now + (moment == Moment::StartOfStep ? 1 : 0));
    event.wave = state.clock.wave();
    if (event.kind == ForestEventKind::Wave || event.kind == ForestEventKind::End) {
        event.toll = tollOf(context, state);
    }
    context.events->push_back(std::move(event));
}

ForestEvent siegeEvent(ForestEventKind kind, const State& state, const Soundsystem& soundsystem,
                       std::string text)
{
    return {.kind = kind,
            .area = soundsystem.area,
            .count = state.countAt(soundsystem),
            .value = fromMillionths(soundsystem.siegeValue),
            .text = std::move(text)};
}

std::string siegeText(const State& state, const Soundsystem& soundsystem)
{
    return forceText(state.countAt(soundsystem), soundsystem.siegeValue);
}

} // namespace

void tellWake(const Context& context, const State& state, const Soundsystem& soundsystem)
{
    tell(context, state, Moment::StartOfStep, [&] {
        return siegeEvent(ForestEventKind::Wave, state, soundsystem,
                          fmt::format("Wave {} wakes {}: {}", state.clock.wave(),
                                      areaName(context.forest, soundsystem.area),
                                      siegeText(state, soundsystem)));
    });
}

void tellEmptyWave(const Context& context, const State& state)
{
    tell(context, state, Moment::StartOfStep,
         [&] { return waveEvent(context.forest, state.clock.wave(), noArea, 0, 0); });
}

void tellSiegeBeaten(const Context& context, const State& state, const Soundsystem& soundsystem)
{
    tell(context, state, Moment::StartOfStep, [&] {
        return siegeEvent(ForestEventKind::Player, state, soundsystem,
                          fmt::format("The player beats {} at {}, and has {} left",
                                      siegeText(state, soundsystem),
                                      areaName(context.forest, soundsystem.area),
                                      valueLabel(state.player.value)));
    });
}

void tellDefence(const Context& context, const State& state, const Soundsystem& target, int beaten,
                 Millionths left)
{
    tell(context, state, Moment::StartOfStep, [&] {
        const std::string place = areaName(context.forest, target.area);
        return ForestEvent{
            .kind = ForestEventKind::Player,
            .area = target.area,
            .count = beaten,
            .text = beaten == 0 ? fmt::format("Her animals at {} are overrun", place)
                                : fmt::format("Her animals at {} beat {}, and have {} left", place,
                                              counted(beaten, "besieger"), valueLabel(left))};
    });
}

void tellGuardPosted(const Context& context, const State& state, int area)
{
    tell(context, state, Moment::StartOfStep, [&] {
        return ForestEvent{.kind = ForestEventKind::Legend,
                           .area = area,
                           .text = "A happy legend guards " + areaName(context.forest, area)};
    });
}

void tellGuardBeaten(const Context& context, const State& state, int area)
{
    tell(context, state, Moment::EndOfStep, [&] {
        return ForestEvent{.kind = ForestEventKind::Legend,
                           .area = area,
                           .text = fmt::format("The happy legend of {} is worn down",
                                               areaName(context.forest, area))};
    });
}

void tellPackBeaten(const Context& context, const State& state, const Soundsystem& target,
                    const Pack& pack)
{
    tell(context, state, Moment::EndOfStep, [&] {
        return ForestEvent{.kind = ForestEventKind::Legend,
                           .area = target.area,
                           .fromArea = pack.origin,
                           .count = pack.count,
                           .text = fmt::format("A happy legend beats {} from {}",
                                               counted(pack.count, "besieger"),
                                               areaName(context.forest, pack.origin))};
    });
}

void tellFall(const Context& context, const State& state, const Soundsystem& soundsystem)
{
    tell(context, state, Moment::EndOfStep, [&] {
        ForestEvent fall = fallEvent(context.forest, soundsystem.area, state.countAt(soundsystem),
                                     soundsystem.siegeValue, soundsystem.penalty);
        fall.species = speciesThatFelled(context, state, soundsystem);
        return fall;
    });
}

void tellMarch(const Context& context, const State& state, const Soundsystem& fallen,
               const Column& column)
{
    tell(context, state, Moment::EndOfStep, [&] {
        return marchEvent(context.forest, column, fallen.area,
                          state.soundsystems[column.target].area);
    });
}

void tellEnd(const Context& context, const State& state)
{
    tell(context, state, Moment::EndOfStep, [&] {
        return ForestEvent{.kind = ForestEventKind::End,
                           .text = endingText(state.ending, state.clock.wave())};
    });
}

} // namespace soundcheck::siege
