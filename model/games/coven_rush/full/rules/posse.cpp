#include "model/games/coven_rush/full/rules/systems.h"

namespace soundcheck::full {
namespace {

bool isNearEnough(const Run& run, const Creature& one, double metres)
{
    if (one.parked) {
        return isWithin(one.position, one.sigil, metres) ||
               (one.sigilArea != noArea &&
                run.grounds.beyondEdge(one.sigilArea, one.position) <= 0);
    }
    const Witch& witch = run.state.witch;
    const bool isDown = witch.mode == Mode::Landed || witch.mode == Mode::KnockedOut;
    return isDown && isWithin(one.position, witch.position, metres);
}

void updateMember(Run& run, Creature& one)
{
    const LeashRules& leash = run.rules.game.leash;
    if (one.travelling) {
        one.travelling = !isNearEnough(run, one, leash.posse);
    } else if (run.state.world >= one.engagedAt + ticks(leash.engaged) &&
               !isNearEnough(run, one, leash.posse * leash.leave)) {
        one.travelling = true;
        one.target = {};
        one.phase = Phase::Free;
    }
}

} // namespace

void updatePosse(Run& run)
{
    if (run.grounds.isOpen()) {
        return;
    }
    for (const auto* list : {&run.state.stack, &run.state.parked}) {
        for (const Handle handle : *list) {
            updateMember(run, run.creature(handle));
        }
    }
}

} // namespace soundcheck::full
