#pragma once

#include "model/lab/roster/evening.h"
#include "model/report/roster/roster_parts.h"

namespace soundcheck {

Report eveningReport(const EveningRequest& request, const Evening& evening,
                     RosterDetail detail = RosterDetail::Full);

/// The outcome in a sentence.
std::string eveningHeadline(const EveningRequest& request, const Evening& evening);
/// Why the knob cannot bring an entry in, in words that follow its name. Empty if nothing stops it.
std::string obstacleText(const EvenedEntry& entry);

} // namespace soundcheck
