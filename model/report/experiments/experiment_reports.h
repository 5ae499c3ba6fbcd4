#pragma once

#include "model/lab/experiments/explain.h"
#include "model/lab/experiments/rank.h"
#include "model/report/document/report.h"
#include "model/report/experiments/sweep_charts.h"

// `bundled` are the presets that a command can name, for the lines that make a report again.
namespace soundcheck {

/// A large sweep's sheet is far larger than the rest of its report.
enum class CellSheet { Wanted, Unwanted };

Report sweepReport(const Sweep& sweep, const SweepView& view, CellSheet sheet = CellSheet::Wanted);
/// A row for each run of each cell, with every metric.
Table sweepRunSheet(const Sweep& sweep, const std::function<void(Table&)>& takeRows = {});
/// A bar of its charts is tagged with its factor.
Report rankReport(const Ranking& ranking);
Report explainReport(const Explanation& explanation);

} // namespace soundcheck
