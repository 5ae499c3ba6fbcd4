#include "model/games/coven_rush/full/bots/bot.h"

#include "model/games/coven_rush/full/bots/priorities.h"

namespace soundcheck::full {
namespace {

void play(Pilot& pilot)
{
    const BotKind kind = pilot.rules.kind;
    if (pilot.witch.mode == Mode::KnockedOut) {
        pilot.memory.doing = {Doing::Kind::KnockedOut};
        pilot.memory.recruitment.arrived = false; // She comes to at home.
    } else if (kind == BotKind::Idle) {
        pilot.memory.doing = {Doing::Kind::Waiting};
    } else if (kind == BotKind::Hover) {
        pilot.memory.doing = {Doing::Kind::Hovering};
        pilot.stayAloft();
    } else if (kind == BotKind::Opening) {
        tourOpening(pilot);
    } else if (!(heal(pilot) || defend(pilot) || bringRelic(pilot) || doQuest(pilot) ||
                 feed(pilot) || collectRune(pilot))) {
        recruit(pilot);
    }
}

} // namespace

Controls decide(const Run& run, BotMemory& memory)
{
    Pilot pilot(run, memory);
    play(pilot);
    watchConduct(run.state, memory);
    return pilot.controls;
}

} // namespace soundcheck::full
