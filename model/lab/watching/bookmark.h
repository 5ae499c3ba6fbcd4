#pragma once

#include "model/api/run_spec.h"
#include "model/lab/watching/framing.h"

namespace soundcheck {

/// A run as a map shows it.
struct WatchedRun {
    std::string name; ///< Its preset's, with a word on the branch if it has one.
    int colour = 0;
    RunSpec spec;
    int preset = -1; ///< The id of the preset that it is a run of, if any.

    bool operator==(const WatchedRun&) const = default;
};

/// A moment worth coming back to. It holds its runs whole, so later edits do not move it.
struct Bookmark {
    std::vector<WatchedRun> runs; ///< One for each map that was showing.
    std::string player;
    double time = 0; ///< Seconds.
    std::string note;
    Framing framing;

    bool operator==(const Bookmark&) const = default;
};

} // namespace soundcheck
