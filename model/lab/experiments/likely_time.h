#pragma once

#include "model/lab/running/lab.h"

namespace soundcheck {

/// About how long so many runs take on the lab's threads, from timing a few of the `samples`, which
/// should be spread over the work. It plays for a tenth of a second, or for one run if that is
/// more. Nothing is kept, and the lab's cache, ledger and pause are left alone.
double likelySeconds(const Lab& lab, const std::vector<BatchRequest>& samples, std::int64_t runs);

/// The same from the time of one run.
double secondsOfRuns(const Lab& lab, double secondsPerRun, std::int64_t runs);

/// "4,000 runs, about 3 seconds".
std::string workText(std::int64_t runs, double seconds);

} // namespace soundcheck
