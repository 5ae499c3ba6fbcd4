#pragma once

#include <string>
#include <vector>

namespace soundcheck {

/// Opens the window on any workspace or preset files, and returns the exit code when it closes.
int launchWindow(int& argc, char** argv, const std::vector<std::string>& files);

} // namespace soundcheck
