#include "model/base/text.h"
#include "model/games/coven_rush/full/replay/scene.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck::full {
namespace {

using Kind = Happening::Kind;

/// Further knockouts within this of the last, with nothing to drop, are one event.
constexpr Tick knockoutSpree = ticks(60);

std::string placeText(const Grounds& grounds, int area)
{
    if (area == noArea || grounds.isOpen()) {
        return {};
    }
    return area == grounds.forest().home() ? " at home" : " in " + areaName(grounds.forest(), area);
}

/// As it was then, which may be a level or two below what it came to be.
std::string nameAt(const Chronicle& chronicle, const Happening& happening)
{
    const Creature& one = chronicle.last.state.creatures[happening.creature];
    const auto evolvedLater =
        std::ranges::count_if(chronicle.happenings, [&](const Happening& other) {
            return other.kind == Kind::Evolved && other.creature == happening.creature &&
                   other.at >= happening.at;
        });
    return withArticle(creatureName(one.species, static_cast<Level>(one.level - evolvedLater)));
}

std::optional<std::string> deedOf(const Grounds& grounds, const Chronicle& chronicle,
                                  const Happening& happening)
{
    const std::string place = placeText(grounds, happening.area);
    const auto who = [&] { return nameAt(chronicle, happening); };
    switch (happening.kind) {
    case Kind::Befriended:
        return fmt::format("She befriends {}{}", who(), place);
    case Kind::Parked:
        return fmt::format("She parks {}{}", who(), place);
    case Kind::Evolved:
        return fmt::format("{} of hers becomes {}", capitalised(who()),
                           levelNames[happening.other]);
    case Kind::Beaten:
        if (static_cast<Standing>(happening.other) == Standing::Leashed) {
            return "She loses " + who();
        }
        return grounds.isOpen() ? std::optional(capitalised(who()) + " is beaten") : std::nullopt;
    case Kind::Quest: {
        const int species = grounds.forest().area(happening.area).species;
        return fmt::format("She brings {} to the {}, and gains {} at strength {}", who(),
                           creatureName(species, Legend), buffName(species),
                           roundedNumber(happening.value));
    }
    case Kind::RelicFound:
        return "She finds a relic" + place;
    case Kind::Knockout:
        return fmt::format("She is knocked out by {}{}{}", who(), place,
                           happening.count > 0 ? ", and drops " + counted(happening.count, "sigil")
                                               : "");
    default:
        return std::nullopt;
    }
}

ForestEvent moodEventOf(const Grounds& grounds, const Chronicle& chronicle,
                        const Happening& happening)
{
    const auto after = static_cast<Mood>(happening.other);
    ForestEvent event =
        moodEvent(grounds.forest(), happening.area, static_cast<Mood>(happening.count), after);
    const int species = grounds.lairs()[grounds.lairIn(happening.area)].species;
    const std::string legend = grounds.isOpen()
                                   ? "The " + creatureName(species, Legend)
                                   : "The legend of " + areaName(grounds.forest(), happening.area);
    const bool wasBeaten = &happening != chronicle.happenings.data() &&
                           (&happening - 1)->kind == Kind::Beaten &&
                           (&happening - 1)->creature == happening.creature;
    if (wasBeaten) {
        event.text = legend + " is worn down, and sleeps again";
    } else if (after == Mood::Happy && happening.at <= 1) {
        event.text = legend + " is happy from the start";
    }
    return event;
}

std::optional<ForestEvent> undatedEventOf(const Grounds& grounds, const Chronicle& chronicle,
                                          const Happening& happening)
{
    const Forest& forest = grounds.forest();
    const Millionths value = toMillionths(happening.value);
    switch (happening.kind) {
    case Kind::Wave:
        return waveEvent(forest, happening.wave, happening.area, happening.count, happening.value);
    case Kind::Fall:
        return fallEvent(forest, happening.area, happening.count, value,
                         std::round(chronicle.last.state.soundsystems[happening.other].penalty));
    case Kind::March:
        return marchEvent(forest, {0, happening.count, value, toMillionths(happening.joined)},
                          happening.other, happening.area);
    case Kind::Mood:
        return moodEventOf(grounds, chronicle, happening);
    default:
        break;
    }
    if (auto text = deedOf(grounds, chronicle, happening)) {
        return ForestEvent{
            .kind = ForestEventKind::Player, .area = happening.area, .text = std::move(*text)};
    }
    return std::nullopt;
}

} // namespace

std::optional<ForestEvent> eventOf(const Grounds& grounds, const Chronicle& chronicle,
                                   const Happening& happening)
{
    std::optional<ForestEvent> event = undatedEventOf(grounds, chronicle, happening);
    if (event) {
        event->time = secondsOf(happening.at);
        event->wave = happening.wave;
    }
    return event;
}

std::vector<ForestEvent> eventsOf(const Grounds& grounds, const Chronicle& chronicle)
{
    std::vector<ForestEvent> events;
    std::map<std::size_t, int> repeats; ///< By the first knockout of a spree.
    std::size_t spree = 0;
    Tick lastKnockout = longAgo;
    for (const Happening& happening : chronicle.happenings) {
        if (happening.kind == Kind::Knockout) {
            const bool isRepeat =
                happening.count == 0 && happening.at < lastKnockout + knockoutSpree;
            lastKnockout = happening.at;
            if (isRepeat) {
                ++repeats[spree];
                continue;
            }
            spree = events.size();
        }
        if (auto event = eventOf(grounds, chronicle, happening)) {
            events.push_back(std::move(*event));
        }
    }
    for (const auto& [index, count] : repeats) {
        events[index].text +=
            fmt::format(", then {} in quick succession", counted(count, "more time"));
    }

    const State& last = chronicle.last.state;
    events.push_back({.time = secondsOf(last.now),
                      .kind = ForestEventKind::End,
                      .wave = last.clock.wave(),
                      .text = endingText(last.ending, last.clock.wave())});
    return events;
}

} // namespace soundcheck::full
