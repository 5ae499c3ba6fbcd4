#pragma once

#include "model/lab/running/lab.h"

namespace soundcheck {

/// Calls `work` once for each index below `count`, on the lab's threads, reporting its progress.
/// No call starts while the lab is paused.
/// Rethrows the failure with the lowest index, so that an error does not depend on the threads.
void forEachInParallel(const Lab& lab, std::int64_t count,
                       const std::function<void(std::int64_t)>& work);

} // namespace soundcheck
