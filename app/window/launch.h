#pragma once

#include "app/window/program.h"

#include <string>
#include <vector>

namespace soundcheck {

/// Opens the window on any workspace or preset files, and returns the exit code when it closes.
/// The external game of `manifest`, if one is given, is started without a question.
int launchWindow(int& argc, char** argv, const Program& program,
                 const std::vector<std::string>& files, const std::string& manifest = {});

} // namespace soundcheck
