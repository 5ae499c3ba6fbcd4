#pragma once

#include "model/lab/surveys/confirmation.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// Both models' figures, side by side.
Table confirmationTable(const Confirmation& confirmation);

/// That table, and for each candidate whether the two agree.
Section confirmationSection(const Comparison& quick, const Confirmation& confirmation);

} // namespace soundcheck
