#include "model/states/wording.h"

#include "model/base/text.h"
#include "model/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck::states {

std::string placeName(const Forest& forest, int area)
{
    return (area == forest.home() ? "" : "the ") + areaName(forest, area);
}

std::string creatureName(int species, Level level)
{
    const std::string_view kind = allSpecies[species].name;
    return level == Legend ? fmt::format("{} legend", kind)
                           : fmt::format("{} {}", levelNames[level], kind);
}

std::string withArticle(const std::string& noun)
{
    return (noun.find_first_of("aeiou") == 0 ? "an " : "a ") + noun;
}

std::string valueWords(double value)
{
    return "F " + roundedNumber(std::round(value));
}

std::string_view moodName(Mood mood)
{
    constexpr std::array<std::string_view, 4> names{"asleep", "restless", "angry", "happy"};
    return names[static_cast<std::size_t>(mood)];
}

std::string endingText(const RunState& state)
{
    const int wave = state.clock.wave();
    switch (state.ending) {
    case Ending::None:
        break;
    case Ending::Lost:
        return fmt::format("Lost in wave {}", wave);
    case Ending::WaveCap:
        return fmt::format("Stopped at the cap of {}", counted(wave, "wave"));
    case Ending::TimeCap:
        return fmt::format("Stopped at the time cap, in wave {}", wave);
    }
    return {};
}

std::string taskText(const Rules& rules, const Forest& forest, const RunState& state)
{
    const Task& task = state.witch.task;
    const auto subject = [&] {
        const Creature& creature = state.creatures[task.creature];
        return creatureName(creature.species, creature.level);
    };
    const auto siege = [&] { return placeName(forest, state.soundsystems[task.place].area); };
    const auto kind = [&] { return forest.area(task.place).species; };
    switch (task.errand) {
    case Errand::Idle:
        break;
    case Errand::Leash:
        return "Leashing " + withArticle(subject());
    case Errand::InviteDazed:
        return "Inviting a dazed " + subject();
    case Errand::Hold:
        return "Holding the siege of " + siege();
    case Errand::ToSiege:
        return "Taking her army to " + siege();
    case Errand::Fly:
        return "Flying to " + placeName(forest, task.place);
    case Errand::Relic:
        return "Giving a relic to the " + creatureName(kind(), Legend);
    case Errand::Invite:
        return task.crowd.size() == 1
                   ? "Inviting " + withArticle(creatureName(kind(), task.crowd.front().level))
                   : fmt::format("Inviting {} of the {} kind", task.crowd.size(),
                                 allSpecies[kind()].name);
    }
    const bool starved = rules.states.witch.policy != Policy::Idle && state.recruitsLeft == 0;
    return starved ? "Idle: nobody is left to invite" : "Idle";
}

} // namespace soundcheck::states
