#pragma once

#include "model/lab/tune/tuning.h"
#include "model/report/goals_report.h"

namespace soundcheck {

/// What was found, or the search so far if it is still going.
Report tuningReport(const TuneRequest& request, const Tuning& tuning,
                    const GoalsSource& source = {});

/// "Growth per wave 0.5 → 0.3 and Home health 8000 → 9000"
std::string answerText(const Tuning& tuning, const TuneAnswer& answer);

} // namespace soundcheck
