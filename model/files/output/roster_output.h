#pragma once

#include "model/files/output/json_output.h"
#include "model/lab/roster/evening.h"
#include "model/lab/roster/tournament.h"

namespace soundcheck {

void writeTournamentJson(const Tournament& tournament, const TextSink& sink);
void writeEveningJson(const EveningRequest& request, const Evening& evening, const TextSink& sink);

} // namespace soundcheck
