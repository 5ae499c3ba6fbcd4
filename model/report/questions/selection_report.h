#pragma once

#include "model/lab/questions/selection.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// Why it has no verdict, for wherever a selection is shown.
constexpr std::string_view whyNoVerdict =
    "Choosing runs by how they went biases a comparison, so this is a description with no verdict.";

/// A row for each metric, player and preset, with the number of its runs that were chosen.
Table selectionTable(const Selection& selection);
Report selectionReport(const Selection& selection, bool withSheets);

} // namespace soundcheck
