#pragma once

#include "model/files/workspace/workspace.h"

namespace soundcheck {

/// What the designer has written and decided, a fact to a line, for a diff. It has no results, no
/// paths and nothing of where she was looking, so saving again changes no line.
std::string workspaceText(const Setup& setup);

} // namespace soundcheck
