#include "model/base/text.h"
#include "model/games/coven_rush/full/replay/scene.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck::full {
namespace {

using Kind = Happening::Kind;

/// Further knockouts within this of the last, with nothing to drop, stay off the timeline.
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
    if (happening.creature == nobody) {
        return "a stray blow";
    }
    const int level = happening.kind == Kind::Evolved ? happening.other - 1 : happening.level;
    return withArticle(creatureName(chronicle.last.state.creatures[happening.creature].species,
                                    static_cast<Level>(level)));
}

int speciesOf(const Chronicle& chronicle, Handle handle)
{
    return handle == nobody ? noSpecies : chronicle.last.state.creatures[handle].species;
}

ForestEventKind kindOfDeed(const Happening& happening)
{
    switch (happening.kind) {
    case Kind::Befriended:
        return ForestEventKind::Befriended;
    case Kind::Hit:
        return ForestEventKind::Hit;
    case Kind::Knockout:
        return ForestEventKind::Knockout;
    default:
        const bool isHers = happening.kind == Kind::Beaten &&
                            static_cast<Standing>(happening.other) == Standing::Leashed;
        return isHers ? ForestEventKind::PartyLoss : ForestEventKind::Player;
    }
}

ForestEvent deedEvent(const Chronicle& chronicle, const Happening& happening, ForestEventKind kind,
                      std::string text)
{
    ForestEvent event{.kind = kind, .area = happening.area, .text = std::move(text)};
    if (kind != ForestEventKind::Player && happening.creature != nobody) {
        event.species = speciesOf(chronicle, happening.creature);
        event.level = happening.level;
        event.beatenBy = speciesOf(chronicle, happening.attacker);
    }
    event.isMinor = kind == ForestEventKind::Hit || kind == ForestEventKind::Encounter;
    return event;
}

ForestEvent fallEventOf(const Grounds& grounds, const Chronicle& chronicle, const Happening& fall)
{
    const Soundsystem& fallen = chronicle.last.state.soundsystems[fall.other];
    ForestEvent event = fallEvent(grounds.forest(), fall.area, fall.count, toMillionths(fall.value),
                                  std::round(fallen.penalty));
    event.species =
        static_cast<int>(std::ranges::max_element(fallen.damageBy) - fallen.damageBy.begin());
    return event;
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
    case Kind::Hit:
        return fmt::format("She is hit by {}{}", who(), place);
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
        return fallEventOf(grounds, chronicle, happening);
    case Kind::Siege:
        return ForestEvent{.kind = ForestEventKind::Siege,
                           .area = happening.area,
                           .text = fmt::format("The first {} strikes the soundsystem{}",
                                               allSpecies[happening.other].name,
                                               placeText(grounds, happening.area)),
                           .species = happening.other,
                           .isMinor = true};
    case Kind::March:
        return marchEvent(forest, {0, happening.count, value, toMillionths(happening.joined)},
                          happening.other, happening.area);
    case Kind::Mood:
        return moodEventOf(grounds, chronicle, happening);
    default:
        break;
    }
    if (auto text = deedOf(grounds, chronicle, happening)) {
        return deedEvent(chronicle, happening, kindOfDeed(happening), std::move(*text));
    }
    return std::nullopt;
}

void markSprees(std::vector<ForestEvent>& events)
{
    double lastKnockout = -HUGE_VAL;
    for (ForestEvent& event : events) {
        if (event.kind == ForestEventKind::Knockout) {
            event.isMinor =
                event.count == 0 && event.time < lastKnockout + secondsOf(knockoutSpree);
            lastKnockout = event.time;
        }
    }
}

void addEncounters(std::vector<ForestEvent>& events, const Grounds& grounds,
                   const Chronicle& chronicle)
{
    std::vector<ForestEvent> all;
    all.reserve(chronicle.encounters.size() + events.size());
    for (const Happening& meeting : chronicle.encounters) {
        all.push_back(deedEvent(chronicle, meeting, ForestEventKind::Encounter,
                                fmt::format("She is set on by {}{}", nameAt(chronicle, meeting),
                                            placeText(grounds, meeting.area))));
        all.back().time = secondsOf(meeting.at);
        all.back().wave = meeting.wave;
    }
    all.insert(all.end(), std::move_iterator(events.begin()), std::move_iterator(events.end()));
    // A wave comes before whatever it brings.
    std::ranges::stable_sort(all, {}, [](const ForestEvent& event) {
        return std::tuple(event.time, event.wave, event.kind != ForestEventKind::Wave);
    });
    events = std::move(all);
}

} // namespace

std::optional<ForestEvent> eventOf(const Grounds& grounds, const Chronicle& chronicle,
                                   const Happening& happening)
{
    std::optional<ForestEvent> event = undatedEventOf(grounds, chronicle, happening);
    if (event) {
        event->time = secondsOf(happening.at);
        event->wave = happening.wave;
        event->count = happening.kind == Kind::Knockout ? happening.count : event->count;
        if (happening.kind == Kind::Wave && happening.wave <= std::ssize(chronicle.tolls)) {
            event->toll = chronicle.tolls[happening.wave - 1];
        }
    }
    return event;
}

std::vector<ForestEvent> eventsOf(const Grounds& grounds, const Chronicle& chronicle)
{
    std::vector<ForestEvent> events;
    for (const Happening& happening : chronicle.happenings) {
        if (auto event = eventOf(grounds, chronicle, happening)) {
            events.push_back(std::move(*event));
        }
    }
    markSprees(events);
    addEncounters(events, grounds, chronicle);

    const State& last = chronicle.last.state;
    events.push_back({.time = secondsOf(last.now),
                      .kind = ForestEventKind::End,
                      .wave = last.clock.wave(),
                      .text = endingText(last.ending, last.clock.wave()),
                      .toll = chronicle.toll});
    return events;
}

} // namespace soundcheck::full
