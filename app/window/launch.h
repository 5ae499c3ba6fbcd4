#pragma once

#include "app/window/program.h"

#include <string>
#include <vector>

namespace soundcheck {

struct Workspace;

/// Opens the window on any workspace or preset files, and returns the exit code when it closes.
/// The external game of `manifest`, if one is given, is started without a question.
/// With an `opening`, it shows that instead.
int launchWindow(int& argc, char** argv, const Program& program,
                 const std::vector<std::string>& files, const std::string& manifest = {},
                 const Workspace* opening = nullptr);

} // namespace soundcheck
