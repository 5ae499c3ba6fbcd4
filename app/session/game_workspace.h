#pragma once

#include "model/files/external/external_game.h"
#include "model/files/workspace/workspace.h"

namespace soundcheck {

/// What an external game opens on: its defaults, beside an editable copy with one change.
Workspace openingWorkspace(const ExternalGame& game);

/// Points a workspace at a game that has been started again, and whose code may have changed.
/// Returns the ids of the values that the game no longer takes, which are dropped.
std::vector<std::string> carryOver(Workspace& workspace, const ExternalGame& game);

} // namespace soundcheck
