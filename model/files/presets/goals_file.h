#pragma once

#include "model/api/model.h"
#include "model/files/disk/file_io.h"
#include "model/lab/goal.h"

namespace soundcheck {

/// The names of the goals that come with the game.
std::vector<std::string> bundledGoalNames(const Game& game);

/// Bundled goals by name, or else a goals file. Each goal is checked against the model that it
/// names, or else the one in use. An InputError names the file and the goal.
std::vector<Goal> loadGoals(const std::string& nameOrPath, const Model& inUse,
                            const FileReader& read = readFile);

/// The game's measures and then the file's, which its goals may name.
std::vector<OwnMeasure> loadGoalMeasures(const std::string& nameOrPath, const Game& game,
                                         const FileReader& read = readFile);

/// A goals file, one goal to a line.
std::string goalsText(const std::vector<Goal>& goals, const std::vector<OwnMeasure>& measures = {});
/// Saving over a goals file changes only the goals that differ, so its comments stay. The
/// measures of the model's game go with them.
void saveGoals(const std::vector<Goal>& goals, const std::string& path, const Model& inUse);

} // namespace soundcheck
