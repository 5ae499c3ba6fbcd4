#pragma once

#include "model/files/workspace/workspace_records.h"

// A workspace holds each path from its own folder, so that a copied or moved project uses its own
// files. In memory every path is absolute.
namespace soundcheck {

using PathMap = std::function<std::string(const std::string&)>;

/// Replaces each path that the preset holds with what `map` gives for it.
void rebasePaths(Preset& preset, const PathMap& map);
void rebasePaths(StoredWorkspace& workspace, const PathMap& map);

/// For a workspace that is about to be saved at `path`.
void makePathsRelative(StoredWorkspace& workspace, const std::string& path);
/// For one that was read from `path`.
void makePathsAbsolute(StoredWorkspace& workspace, const std::string& path);
/// For one in a format that held absolute paths. If its folder was copied or moved, they are
/// pointed at the files that came along.
void followMovedFiles(StoredWorkspace& workspace, const std::string& path);

} // namespace soundcheck
