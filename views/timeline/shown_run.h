#pragma once

#include "model/api/look.h"
#include "model/api/replay.h"
#include "model/lab/watching/bookmark.h"

namespace soundcheck {

/// A run that is open on a map. The replay is never null.
struct ShownRun {
    WatchedRun run;
    std::shared_ptr<const Replay> replay;
    Look look;
};

} // namespace soundcheck
