#pragma once

#include "model/games/coven_rush/full/rules/run.h"
#include "model/games/coven_rush/full/state/controls.h"

// Setting a run of the full rules up, and playing it a step at a time.
namespace soundcheck::full {

/// The witch at home, and nothing else: no creature, legend, berry or soundsystem, and no waves
/// until there is a soundsystem.
State emptyState(const Rules& rules, const Grounds& grounds);
/// Adds all that a whole run begins with.
void populate(Run& run);

struct Birth {
    int species = 0;
    Level level = Young;
    int area = 0;
    Point position;
    double pace = 1;
    std::uint64_t key = 0; ///< Its subject in random draws.
};

/// Adds a wild creature. References to other creatures do not outlive the call.
Handle addCreature(Run& run, const Birth& birth);
/// These four change a creature's standing as the rules do, with no regard to where she is.
void makeHappy(Run& run, Creature& one);
void enrage(Run& run, Creature& one);
void leash(Run& run, Creature& one);
/// Leashes a happy creature as her own doing, which is counted and told.
void enlist(Run& run, Creature& one);
void park(Run& run, Creature& one, Point sigil);

/// Returns its place in State::soundsystems.
int raiseSoundsystem(Run& run, int area);
void setMood(Run& run, int lair, Mood mood);
void gainBuff(Run& run, Buff buff);

/// One sixtieth of a second, in the rules' order of update.
void takeStep(Run& run, const Controls& controls);

} // namespace soundcheck::full
