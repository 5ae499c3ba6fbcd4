#pragma once

#include "model/lab/roster/tournament.h"
#include "model/report/roster/roster_parts.h"

namespace soundcheck {

Report tournamentReport(const Tournament& tournament, RosterDetail detail = RosterDetail::Full);

/// The title of a preset's matrix, by which a click on that chart is known.
std::string matrixTitle(const Preset& preset);
/// "wolf against boar on seed 1000: wolf wins"
std::string fightText(const Roster& roster, const PickedFight& fight);

} // namespace soundcheck
