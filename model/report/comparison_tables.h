#pragma once

#include "model/lab/comparison.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// A row for each metric, player and preset: the mean and its interval, the runs in which the thing
/// never happened, and the paired difference with its verdict. The headline is first, and
/// other advanced metrics are left out. A category has those rows for each of its values.
Table resultsTable(const Comparison& comparison);

/// Each player's skill gap under each preset, and its change from the baseline's.
/// It has no rows if the comparison has no gaps.
Table gapTable(const Comparison& comparison);

/// A row for each knob on which the presets differ, and a column for each preset.
Table changesTable(const Comparison& comparison);

} // namespace soundcheck
