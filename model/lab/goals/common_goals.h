#pragma once

#include "model/lab/comparison.h"
#include "model/lab/goal.h"

// The goals that designers ask for most, made from one number or none.
namespace soundcheck {

/// The player's mean headline is within 10% of the target.
Goal aimingAt(const ModelDescription& model, const Player& player, double target);

/// The last player's skill gap falls no more than 10% short of what it is under the preset, to
/// three digits. Nothing if the comparison has no such gap.
std::optional<Goal> keepingTheGap(const Comparison& comparison, int preset);

} // namespace soundcheck
