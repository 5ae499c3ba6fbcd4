#pragma once

#include "model/lab/goal.h"
#include "model/lab/model.h"

namespace soundcheck {

/// The names of the goals that are built into the program, such as "chapter".
std::vector<std::string> bundledGoalNames();

/// Bundled goals by name, or else a goals file. Each goal is checked against the model that it
/// names, or else the one in use. An InputError names the file and the goal.
std::vector<Goal> loadGoals(const std::string& nameOrPath, const Model& inUse);

/// A goals file, one goal to a line.
std::string goalsText(const std::vector<Goal>& goals);
/// Saving over a goals file changes only the goals that differ, so its comments stay.
void saveGoals(const std::vector<Goal>& goals, const std::string& path, const Model& inUse);

} // namespace soundcheck
