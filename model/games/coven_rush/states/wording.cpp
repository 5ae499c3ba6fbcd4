#include "model/games/coven_rush/states/wording.h"

#include "model/base/text.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck::states {

std::string taskText(const Rules& rules, const Forest& forest, const RunState& state)
{
    const Task& task = state.witch.task;
    const auto subject = [&] {
        const Creature& creature = state.creatures[task.creature];
        return creatureName(creature.species, creature.level);
    };
    const auto siege = [&] { return areaName(forest, state.soundsystems[task.place].area); };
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
        return "Flying to " + areaName(forest, task.place);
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
