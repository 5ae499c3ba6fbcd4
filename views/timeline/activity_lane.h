#pragma once

#include "views/map/map_key.h"
#include "views/timeline/shown_run.h"

// The player's activities along the timeline.
namespace soundcheck {

QColor pursuitColour(int pursuit);

/// Null outside the timesheet.
const Stint* stintAt(const Timesheet& timesheet, double seconds);

/// For each of so many equal slices of `duration`, the pursuit that took most of it, or -1.
std::vector<int> mainPursuits(const Timesheet& timesheet, double duration, int slices);

/// The pursuits that take any time in these timesheets.
std::vector<KeyEntry> pursuitKey(const std::vector<Timesheet>& timesheets);

} // namespace soundcheck
