#include "model/lab/running/run_cost.h"

#include "model/lab/running/time_left.h"

#include <algorithm>
#include <thread>

namespace soundcheck {

std::string costOfRuns(const ModelDescription& model, std::int64_t runs, int jobs)
{
    constexpr double leastWorthSaying = 15;
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    const int threads = jobs > 0 ? std::min(jobs, cores) : cores;
    const double seconds = model.secondsPerRun * static_cast<double>(runs) / threads;
    return seconds < leastWorthSaying ? "" : "about " + roughDuration(seconds);
}

} // namespace soundcheck
