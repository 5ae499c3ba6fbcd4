#pragma once

#include "model/lab/questions/run_visits.h"

namespace soundcheck {

/// Every run's events and series, to be written out.
struct RunDetails {
    Coverage coverage;
    /// By track, then by run. Nothing for one that failed or was filtered out.
    std::vector<std::vector<std::optional<RunDetail>>> runs;
};

/// Throws an InputError and Cancelled.
RunDetails collectDetails(const Lab& lab, const Inquiry& inquiry);

} // namespace soundcheck
