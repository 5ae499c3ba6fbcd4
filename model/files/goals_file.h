#pragma once

#include "model/lab/goal.h"
#include "model/lab/model.h"

namespace soundcheck {

/// The names of the goals that are built into the program, such as "chapter".
std::vector<std::string> bundledGoalNames();

/// Bundled goals by name, or else a goals file. Each goal is checked against the model that it
/// names, or else the one in use. An InputError names the file and the goal.
std::vector<Goal> loadGoals(const std::string& nameOrPath, const Model& inUse);
/// Whether the file is JSON with "goals" in it, and so no preset.
bool holdsGoals(const std::string& path);

/// A goals file, one goal to a line.
std::string goalsText(const std::vector<Goal>& goals);
void saveGoals(const std::vector<Goal>& goals, const std::string& path);

} // namespace soundcheck
