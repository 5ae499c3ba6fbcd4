#pragma once

#include "model/games/coven_rush/full/rules/step.h"

// The systems of the full rules, and what they ask of each other. Each group names its file.
namespace soundcheck::full {

/// The wave clock and a branch's changes count in beats, because a tick is no whole number of
/// microseconds.
constexpr Tick ticksPerBeat = 3;
constexpr double beatSeconds = secondsOf(ticksPerBeat);

// witch.cpp
void moveWitch(Run& run, const Controls& controls);
/// Works out her area and circle afresh.
void locateWitch(Run& run);

// waves.cpp
void bringWave(Run& run);
bool isAtWaveCap(const Run& run);
void strikeSoundsystem(Run& run, int index, double damage, int species);

// moods.cpp
void checkMoods(Run& run);
bool hasKin(const Run& run, int lair);
/// The lair of the asleep or restless legend whose circle holds a point, or noLair.
int sleepingCircleAt(const Run& run, Point point);

// recovery.cpp
void recover(Run& run);
/// `origin` is what she is thrown away from. Returns whether the blow counted.
bool hitWitch(Run& run, const Blow& blow, Point origin);
void slowWitch(Run& run, double seconds, double mult);

// detail.cpp
/// Brings those on the coarse clock up to date, and decides afresh who is played how closely.
void playCoarsely(Run& run);

// idlers.cpp
/// Plays the distant idlers when they are due, and lists the areas whose wild may meet her, within
/// `witchSight`, or an animal of hers, within `animalSight`.
void watchAreas(Run& run, double witchSight, double animalSight);

// posse.cpp
void updatePosse(Run& run);

// fights.cpp
void fight(Run& run);

// sieges.cpp
/// Marches on its target, and strikes it if it is a soundsystem, for some ticks up to this one.
void besiege(Run& run, Creature& one, Tick elapsed);
/// Whether it only has to march, or to strike a soundsystem.
bool isBesieging(const Run& run, const Creature& one);

// legend_attacks.cpp, legend_charges.cpp
void playLegends(Run& run);
void playLegendCharge(Run& run, int lair);
/// A legend's blow, with the world knobs applied if it is angry.
Blow legendBlow(const Run& run, const Creature& legend, Delivery delivery, double damage);
/// Every creature that a legend of this side and species could hurt, however far away.
std::vector<Handle> legendFoes(const Run& run, Standing side, int species);

// roaming.cpp
/// At a glance.
void roamAndFollow(Run& run);
/// What a creature with no target does, for some ticks up to this one.
void passTime(const Run& run, Creature& one, Tick elapsed);
/// Moves it straight at a steady speed. Returns whether it has arrived.
bool walk(Creature& one, Point goal, double speed, Tick elapsed);

// sigils.cpp
void pressSigil(Run& run, const Controls& controls);

// throwing.cpp, letters.cpp
void throwLetters(Run& run, const Controls& controls);
void flyLetters(Run& run);
/// A letter as she throws it, with her buffs.
Letter thrownLetter(const Run& run, Point from, Point direction);
void leaveWaitingLetter(Run& run, Point position);
/// Where one of the letters of Lullaby orbit is.
Point orbitPlace(const Run& run, int slot);

// berries.cpp
void eatBerries(Run& run);
void releaseBerry(Run& run, Creature& one);

// spacing.cpp
/// At a glance, works out how each body is to be eased away from the others.
void keepApart(Run& run);
/// Moves the fine as the last glance decided, and lists those that are busy.
void drift(Run& run);
void keepOutOfCircles(const Run& run, Creature& one);

// standing.cpp
/// Keeps the state's lists in step, and ends whatever it was doing.
void setStanding(Run& run, Creature& one, Standing standing);
/// Gives it the full health of its level and side.
void heal(const Run& run, Creature& one);
/// What happens at 0 health.
void beat(Run& run, Creature& one, Handle attacker = nobody);
void endDazes(Run& run);

} // namespace soundcheck::full
