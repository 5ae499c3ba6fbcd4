#pragma once

#include "model/api/game_list.h"
#include "model/files/disk/file_io.h"
#include "model/files/workspace/workspace.h"

// Paths are UTF-8. A failure is an InputError that names the file, and leaves it untouched.
// Both functions may run on any thread.
namespace soundcheck {

/// Replaces the file whole, or leaves it as it was, and returns its new digest. With `readAs`, a
/// file that no longer has that digest is left alone, and FileChanged is thrown.
std::string saveWorkspace(const Workspace& workspace, const std::string& path,
                          const std::optional<std::string>& readAs = {});

/// Refuses a file that is damaged, cut off or newer, or that needs a model, a player, a knob or an
/// option which this build lacks. Results keep the revision, metrics and series they were run with.
Workspace loadWorkspace(const std::string& path, GameList& games,
                        const FileReader& read = readFile);

/// Throws an InputError if the file is a workspace that holds more than a command's results.
void refuseReplacingWork(const std::string& path);

/// One that holds just these results, and the presets and scenario that gave them. Throws an
/// InputError if there are more presets than the window shows.
Workspace workspaceOf(const Comparison& results);

/// Whether the results came from another revision of their model than their game's own.
bool resultsAreStale(const Comparison& results);

} // namespace soundcheck
