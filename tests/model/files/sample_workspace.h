#pragma once

#include "model/files/workspace/workspace.h"

namespace soundcheck {

/// Something in every field: two presets, a history, a bookmark, and real results of the siege
/// model for two players. tests/fixtures/format-1.soundcheck was saved from it with 4 seeds.
Workspace sampleWorkspace(int seeds);
/// A small one with what format 2 added: arenas, goals, links to the game's files and a failed run.
Workspace fullWorkspace();
/// That one, with a value in each field that format 4 added.
Workspace format4Workspace();

} // namespace soundcheck
