#pragma once

#include "model/lab/experiments/rescue.h"
#include "model/report/document/report.h"

namespace soundcheck {

Report rescueReport(const Rescue& rescue);

} // namespace soundcheck
