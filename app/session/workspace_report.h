#pragma once

#include "model/files/workspace/workspace.h"
#include "model/lab/decisions/scorecard.h"
#include "model/report/document/report.h"

namespace soundcheck {

ScorecardRequest scorecardRequestFor(const Setup& setup);

/// The report that the designer has set up, for the window and for `report` alike. `ready` is the
/// setup's comparison, or null. Throws InputError and Cancelled.
Report workspaceReport(const Lab& lab, const Setup& setup, const ComparisonPtr& ready,
                       const std::optional<ConfirmationRequest>& ripening, bool withSheets = true);

} // namespace soundcheck
