#include "model/games/coven_rush/states/journal.h"
#include "model/games/coven_rush/states/lots.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/world/fighting_value.h"

namespace soundcheck::states {
namespace {

bool policyLeashes(const Run& run, const Creature& creature)
{
    switch (run.rules.states.witch.policy) {
    case Policy::Idle:
    case Policy::Defend:
        return false;
    case Policy::Third:
        return run.state.tally.invites % 3 == 0;
    case Policy::Leash:
        return true;
    case Policy::Babies:
        return creature.level == Baby;
    case Policy::Relay:
    case Policy::Mass:
        return !wakesNext(run, creature.birth.area);
    }
    return false;
}

void welcome(Run& run, Handle handle)
{
    const Creature& creature = run.state.creatures[handle];
    ++run.state.tally.invites;
    if (policyLeashes(run, creature)) {
        run.state.witch.toLeash.push_back(handle);
    }
    if (run.journal) {
        run.journal->invited(run, creature);
    }
}

/// It fails if a wave has enraged the creature meanwhile.
void finishInvite(Run& run, const Birth& birth)
{
    AreaLife& area = run.state.areas[birth.area];
    const auto wild = std::ranges::lower_bound(area.wild, birth.id(), {}, &Birth::id);
    if (wild == area.wild.end() || wild->id() != birth.id()) {
        return;
    }
    area.wild.erase(wild);
    if (!area.hasWoken()) {
        --run.state.recruitsLeft;
        const int species = run.forest.area(birth.area).species;
        area.invitedValue += enemyBody(run.rules, species, birth.level).value();
    }
    welcome(run, befriend(run, birth));
}

void finish(Run& run, const Task& task)
{
    RunState& state = run.state;
    Witch& witch = state.witch;
    switch (task.errand) {
    case Errand::Idle:
    case Errand::Hold:
        break;
    case Errand::Leash:
        if (state.creatures[task.creature].lot == Lot::Happy) {
            leash(run, task.creature);
            spendBerries(run);
        }
        break;
    case Errand::InviteDazed:
        if (state.creatures[task.creature].lot == Lot::Dazed) {
            befriendDazed(run, task.creature);
            welcome(run, task.creature);
        }
        break;
    case Errand::ToSiege:
        witch.position = state.soundsystems[task.place].position;
        break;
    case Errand::Fly:
        witch.position = run.forest.area(task.place).site;
        witch.area = task.place;
        break;
    case Errand::Relic:
        --witch.relicsHeld;
        ++state.tally.relicsPlaced;
        makeLegendHappy(run, task.place);
        break;
    case Errand::Invite:
        for (const Birth& birth : task.crowd) {
            finishInvite(run, birth);
        }
        break;
    }
}

void begin(Run& run, Task task)
{
    Witch& witch = run.state.witch;
    if (run.journal) {
        run.journal->begins(run, task);
    }
    if (task.errand == Errand::ToSiege || task.errand == Errand::Fly) {
        witch.area = noArea;
    }
    if (task.errand == Errand::ToSiege) {
        witch.siege = task.place;
    } else if (task.errand == Errand::Fly || task.errand == Errand::Idle) {
        witch.siege = noSoundsystem;
    }
    witch.task = std::move(task);
}

} // namespace

void moveWitch(Run& run)
{
    RunState& state = run.state;
    if (state.now >= state.witch.task.endsAt) {
        finish(run, state.witch.task);
        begin(run, chooseTask(run));
    }
    state.tally.idleSteps += state.witch.task.errand == Errand::Idle ? 1 : 0;
}

} // namespace soundcheck::states
