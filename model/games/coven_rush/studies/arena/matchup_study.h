#pragma once

#include "model/games/coven_rush/arena/matchups.h"
#include "model/studies/study.h"

namespace soundcheck {

/// The matchups study at any level, count and choice of species. The request's seeds are not used.
Report matchupReport(StudyRequest request, const arena::MatchupPlan& plan);

} // namespace soundcheck
