#pragma once

#include "app/window/program.h"

#include <string>
#include <vector>

namespace soundcheck {

struct Workspace;

/// What the window opens on.
struct Opening {
    std::vector<std::string> files;       ///< A workspace or presets.
    std::string manifest;                 ///< Its external game is started without a question.
    const Workspace* workspace = nullptr; ///< In place of both.
    bool usesStore = true;
};

/// Returns the exit code when the window closes.
int launchWindow(int& argc, char** argv, const Program& program, const Opening& wanted);

} // namespace soundcheck
