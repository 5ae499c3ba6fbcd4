#pragma once

#include "model/lab/comparison.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// Summary, skill gaps if there are any, knobs and runs, with each figure in a cell of its own.
/// Throws Cancelled.
std::vector<Table> comparisonSheets(const Comparison& comparison, std::stop_token stop = {});

/// The CSV of the runs sheet, handed over in pieces so that no batch is too large for it.
void writeRunsCsv(const Comparison& comparison, const std::function<void(std::string_view)>& write);

} // namespace soundcheck
