#pragma once

#include "model/lab/comparison.h"
#include "model/lab/watching/bookmark.h"
#include "model/report/document/report.h"
#include "model/report/report_plan.h"

// The parts of a report that replay runs. Both throw Cancelled.
namespace soundcheck {

/// Which run a report is to show.
struct RunWish {
    std::optional<FeaturedRun> chosen;
    std::optional<int> favourite; ///< The id of the candidate that the report is for.
    bool isBrief = false;         ///< One picture will do.
};

/// The baseline beside one candidate, by default the one that differs most, on a seed that is
/// typical of that difference: how each run ended, maps at its key moments and the power meter.
Section typicalRunSection(const Model& model, const Comparison& comparison, std::stop_token stop,
                          const RunWish& wish = {});

/// Each bookmark's note and maps. One that can no longer be replayed keeps its note, and says why.
Section bookmarkSection(const Model& model, const std::vector<Bookmark>& bookmarks,
                        std::stop_token stop);

} // namespace soundcheck
