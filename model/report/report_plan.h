#pragma once

#include "model/api/run_spec.h"
#include "model/report/document/chart.h"

#include <memory>

namespace soundcheck {

/// The run that a report shows, if the designer chose it herself.
struct FeaturedRun {
    int preset = 0; ///< The id of the candidate that is set beside the baseline.
    std::string player;
    Seed seed = 0;

    bool operator==(const FeaturedRun&) const = default;
};

/// A chart from any pane, as it stood when it was added.
struct PinnedChart {
    std::shared_ptr<const Chart> chart;
    std::string date;
    std::vector<KnobValues> presets; ///< The values of those that were on screen.

    bool operator==(const PinnedChart&) const = default;
};

/// What the designer has chosen about her report. Whatever is empty is the usual.
struct ReportPlan {
    std::string title;
    std::vector<std::string> sections; ///< The ids of those that are wanted, in order.
    std::optional<FeaturedRun> featured;
    std::vector<PinnedChart> charts;

    bool operator==(const ReportPlan&) const = default;
};

} // namespace soundcheck
