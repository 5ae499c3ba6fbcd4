#pragma once

#include "model/games/coven_rush/states/run.h"

// Every change of a creature's lot goes through these, which keep the lists and sums in step.
namespace soundcheck::states {

/// These two take a creature that has just been taken off its area's wild list.
Handle enrage(Run& run, const Birth& birth, Point position, double pace);
Handle befriend(Run& run, const Birth& birth);
void befriendDazed(Run& run, Handle handle);
void leash(Run& run, Handle handle);
/// Raises a leashed creature by one level. It keeps its share of health.
void evolve(Run& run, Handle handle);

/// Returns the damage that it took, which is no more than its health. It stays in its lists.
Millionths wound(Run& run, Handle handle, Millionths damage);
/// Takes one with no health left out of the run, or leaves it dazed.
void defeat(Run& run, Handle handle);
void expireDazed(Run& run);

/// Where an area's happy creatures gather.
Point gatheringPlace(const Forest& forest, const RunState& state, int area);
/// Null if the area has none.
Guard* findGuard(RunState& state, int area);

} // namespace soundcheck::states
