#pragma once

#include "model/lab/experiments/rescue.h"
#include "model/report/report.h"

namespace soundcheck {

Report rescueReport(const Rescue& rescue);

} // namespace soundcheck
