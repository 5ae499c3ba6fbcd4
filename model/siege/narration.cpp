#include "model/siege/narration.h"

#include "model/base/text.h"
#include "model/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck::siege {
namespace {

/// What happens at the start of a step shows in the frame after it.
enum class Moment { StartOfStep, EndOfStep };

template <typename Describe>
void tell(const Context& context, const State& state, Moment moment, Describe describe)
{
    if (context.events == nullptr) {
        return;
    }
    Event event = describe();
    event.time = context.secondsAt(state.now + (moment == Moment::StartOfStep ? 1 : 0));
    event.wave = state.clock.wave();
    event.text = capitalised(event.text);
    context.events->push_back(std::move(event));
}

Event siegeEvent(EventKind kind, const Soundsystem& soundsystem, std::string text)
{
    return {.kind = kind,
            .area = soundsystem.area,
            .count = soundsystem.besiegerCount(),
            .value = fromMillionths(soundsystem.siegeValue),
            .text = std::move(text)};
}

std::string forceText(int count, Millionths value)
{
    return fmt::format("{} ({})", counted(count, "besieger"), valueLabel(value));
}

std::string siegeText(const Soundsystem& soundsystem)
{
    return forceText(soundsystem.besiegerCount(), soundsystem.siegeValue);
}

std::string marchText(const Column& column, const std::string& from, const std::string& to)
{
    const std::string who = forceText(column.count, column.value) + " from " + from;
    const bool one = column.count == 1;
    if (column.joins > 0) {
        return fmt::format("{} {} the siege of {} ({})", who, one ? "joins" : "join", to,
                           valueLabel(column.joins));
    }
    return fmt::format("{} {} on {}", who, one ? "marches" : "march", to);
}

} // namespace

std::string valueLabel(Millionths value)
{
    return "F " + roundedNumber(std::round(fromMillionths(value)));
}

std::string endingText(const State& state)
{
    switch (state.ending) {
    case Ending::Lost:
        return fmt::format("Lost in wave {}", state.clock.wave());
    case Ending::WaveCap:
        return fmt::format("Reached the cap of {}", counted(state.clock.wave(), "wave"));
    case Ending::TimeCap:
        return "Reached the time cap";
    default:
        return {};
    }
}

void tellWake(const Context& context, const State& state, const Soundsystem& soundsystem)
{
    tell(context, state, Moment::StartOfStep, [&] {
        return siegeEvent(EventKind::Wave, soundsystem,
                          fmt::format("Wave {} wakes {}: {}", state.clock.wave(),
                                      areaName(context.forest, soundsystem.area),
                                      siegeText(soundsystem)));
    });
}

void tellEmptyWave(const Context& context, const State& state)
{
    tell(context, state, Moment::StartOfStep, [&] {
        return Event{.text = fmt::format("Wave {} finds no area left to wake", state.clock.wave())};
    });
}

void tellSiegeBeaten(const Context& context, const State& state, const Soundsystem& soundsystem)
{
    tell(context, state, Moment::StartOfStep, [&] {
        return siegeEvent(EventKind::Player, soundsystem,
                          fmt::format("The player beats {} at {}, and has {} left",
                                      siegeText(soundsystem),
                                      areaName(context.forest, soundsystem.area),
                                      valueLabel(state.player.value)));
    });
}

void tellGuardPosted(const Context& context, const State& state, int area)
{
    tell(context, state, Moment::StartOfStep, [&] {
        return Event{.kind = EventKind::Legend,
                     .area = area,
                     .text = "A happy legend guards " + areaName(context.forest, area)};
    });
}

void tellGuardBeaten(const Context& context, const State& state, int area)
{
    tell(context, state, Moment::EndOfStep, [&] {
        return Event{.kind = EventKind::Legend,
                     .area = area,
                     .text = fmt::format("The happy legend of {} is worn down",
                                         areaName(context.forest, area))};
    });
}

void tellPackBeaten(const Context& context, const State& state, const Soundsystem& target,
                    const Pack& pack)
{
    tell(context, state, Moment::EndOfStep, [&] {
        return Event{.kind = EventKind::Legend,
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
        std::string text = fmt::format("{} falls to {}", areaName(context.forest, soundsystem.area),
                                       siegeText(soundsystem));
        if (soundsystem.penalty > 0) {
            text += fmt::format("; the next wave comes {} s sooner",
                                roundedNumber(soundsystem.penalty));
        }
        return siegeEvent(EventKind::Fall, soundsystem, text);
    });
}

void tellMarch(const Context& context, const State& state, const Soundsystem& fallen,
               const Column& column)
{
    tell(context, state, Moment::EndOfStep, [&] {
        const int area = state.soundsystems[column.target].area;
        return Event{.kind = column.joins > 0 ? EventKind::Merge : EventKind::March,
                     .area = area,
                     .fromArea = fallen.area,
                     .count = column.count,
                     .value = fromMillionths(column.value),
                     .joined = fromMillionths(column.joins),
                     .text = marchText(column, areaName(context.forest, fallen.area),
                                       areaName(context.forest, area))};
    });
}

void tellEnd(const Context& context, const State& state)
{
    tell(context, state, Moment::EndOfStep,
         [&] { return Event{.kind = EventKind::End, .text = endingText(state)}; });
}

} // namespace soundcheck::siege
