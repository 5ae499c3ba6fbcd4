#pragma once

#include "model/games/coven_rush/states/run.h"

// Keeps a run's lookouts informed. They only save time: no outcome depends on when one was posted.
namespace soundcheck::states {

/// A lookout that knows of every walk already under way.
Lookout postLookout(const RunState& state, Point centre, double radius, int blindTo = noSpecies);
void postGuard(Run& run, Guard& guard);
void postLegend(Run& run, HappyLegend& legend);
/// After a change of rules, which may have moved any radius.
void repostLookouts(Run& run);

/// Tells every lookout of the walk that a creature is starting.
void announceWalk(RunState& state, Handle handle);

} // namespace soundcheck::states
