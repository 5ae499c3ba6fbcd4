#pragma once

#include "app/window/program.h"

namespace soundcheck {

/// Runs a command, or else opens the window. Reports any error, and returns the exit code.
int runCommandLine(int& argc, char** argv, const Program& program);

} // namespace soundcheck
