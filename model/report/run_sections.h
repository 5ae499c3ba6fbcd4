#pragma once

#include "model/lab/comparison.h"
#include "model/lab/watching/bookmark.h"
#include "model/report/document/report.h"

// The parts of a report that replay runs. Both throw Cancelled.
namespace soundcheck {

/// A typical seed of the comparison's largest difference: how each run went, maps at its key
/// moments and the power meter.
Section typicalRunSection(const Model& model, const Comparison& comparison, std::stop_token stop);

/// Each bookmark's note and maps. One that can no longer be replayed keeps its note, and says why.
Section bookmarkSection(const Model& model, const std::vector<Bookmark>& bookmarks,
                        std::stop_token stop);

} // namespace soundcheck
