#pragma once

#include "model/lab/goals/judge.h"

// Goals that bound the win rate of every entry of a roster.
namespace soundcheck {

/// The model that plays the roster. Throws an InputError if the goal is pinned to another.
const Model& rosterModelFor(const Goal& goal, const Model& named);
/// Completes a plan that has its goal and its statistic. Throws an InputError.
PlannedGoal planOverRoster(PlannedGoal plan);
/// The figure is that of the entry which is farthest out, or else nearest to a bound.
GoalVerdict judgeRoster(const Lab& lab, const PlannedGoal& plan, const KnobValues& preset);
/// How many batches of the plan's seeds a goal of any kind takes.
int batchCountOf(const PlannedGoal& plan);

} // namespace soundcheck
