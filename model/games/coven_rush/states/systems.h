#pragma once

#include "model/games/coven_rush/states/run.h"
#include "model/games/coven_rush/world/fighting_value.h"
#include "model/games/coven_rush/world/lairs.h"

// The parts of one step, in order, and what they ask of each other.
namespace soundcheck::states {

// waves.cpp
void populate(Run& run);
void bringWave(Run& run);
/// Ends the run if its last wave is over, and returns whether it did.
bool stopAtWaveCap(Run& run);
int raiseSoundsystem(Run& run, int area);
/// Whether the area is to wake in the very next wave.
bool wakesNext(const Run& run, int area);

// witch.cpp, which chooses with witch_choice.cpp
void moveWitch(Run& run);
Task chooseTask(Run& run);

// army.cpp
void moveArmy(Run& run);
Point armyGoal(const Rules& rules, const RunState& state);
void spendBerries(Run& run);

// fights.cpp
void fight(Run& run);

// moods.cpp
void checkMoods(Run& run);
void watchForKin(Run& run, int area);
void makeLegendHappy(Run& run, int area);
void wearDownLegend(Run& run, int area);
void chartMenace(Run& run);
double legendValue(const Rules& rules, const HappyLegend& legend);

// shots.cpp
void shoot(Run& run);

// sieges.cpp
/// Moves the enraged on, and may end the run in a loss.
void besiege(Run& run);
/// Adds an enraged creature to the siege of the standing soundsystem nearest to `from`.
void marchOnNearest(Run& run, Handle handle, Point from, Step setOut);
void leaveSiege(Run& run, const Creature& creature);
/// Plans the walks of marchers afresh if their speed has changed.
void updateMarchSpeeds(Run& run, Step from);
void checkLastStand(Run& run);

// signals.cpp
void traceSignals(Run& run);
double enragedValue(const RunState& state);
/// Happy and leashed creatures, and happy legends.
double defenceValue(const Rules& rules, const RunState& state);

} // namespace soundcheck::states
