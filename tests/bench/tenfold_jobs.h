#pragma once

#include <functional>
#include <string>
#include <vector>

namespace soundcheck {

/// Work that can be done at its usual size or at a multiple of it, on one thread.
struct ScalableJob {
    std::string name;
    std::string label; ///< What there is more of.
    /// Returns what its time is divided by: the minutes simulated, where the size changes how long
    /// a run lasts, and otherwise 1.
    std::function<double(int scale)> run;
};

std::vector<ScalableJob> scalableJobs();

} // namespace soundcheck
