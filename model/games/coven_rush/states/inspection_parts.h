#pragma once

#include "model/games/coven_rush/states/scene.h"

#include <functional>

// What the inspections of places and of creatures have in common.
namespace soundcheck::states {

/// For an enraged creature: "marching".
std::string activityName(const Scene& scene, const Creature& creature);
/// A dated line for each event of the whole run that is to be told.
std::vector<std::string> storyOf(const Scene& scene,
                                 const std::function<bool(const ForestEvent&)>& told);

/// A legend too.
Inspection inspectCreature(const Scene& scene, std::int64_t id);

} // namespace soundcheck::states
