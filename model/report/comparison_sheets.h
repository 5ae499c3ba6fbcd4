#pragma once

#include "model/lab/comparison.h"
#include "model/report/report.h"

namespace soundcheck {

/// Summary, skill gaps if there are any, knobs and runs, with each figure in a cell of its own.
/// Throws Cancelled.
std::vector<Table> comparisonSheets(const Comparison& comparison, std::stop_token stop = {});

} // namespace soundcheck
