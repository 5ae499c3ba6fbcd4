#pragma once

#include "model/games/coven_rush/full/bots/pilot.h"

// What a bot may do with a step, in order of priority. Each sets the controls and the doing and
// returns true if it applies.
namespace soundcheck::full {

bool heal(Pilot& pilot);
bool defend(Pilot& pilot);
bool bringRelic(Pilot& pilot);
bool doQuest(Pilot& pilot);
bool feed(Pilot& pilot);
bool collectRune(Pilot& pilot);
/// These two always apply. The second is the opening bot's whole play.
void recruit(Pilot& pilot);
void tourOpening(Pilot& pilot);

/// Whether she would leash it, given the chance.
bool isWanted(const Pilot& pilot, const Creature& one);
/// The carried creature that would do a legend's quest, if that is still open.
Handle carriedDreamOf(const Run& run, int lair);
/// Ends an errand, and puts the next off.
void endErrand(const Pilot& pilot, Errand& errand, double wait);

/// These two are how a bot with `bot.faults` judges an area and works it. The second is false
/// once she finds nobody there.
bool hasOneToSpare(const Pilot& pilot, int area);
bool inviteFromCentre(Pilot& pilot, int area);

/// Keeps BotMemory::conduct, once the step's doing is known.
void watchConduct(const State& state, BotMemory& memory);

} // namespace soundcheck::full
