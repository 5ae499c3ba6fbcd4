#pragma once

#include "model/report/document/report.h"
#include "views/report/page_flow.h"

namespace soundcheck {

/// The whole report, set for paper. The strips point into `drawings`, which has a picture for each
/// of figuresOf(report).
Strips reportStrips(const Report& report, const std::vector<QPicture>& drawings);

} // namespace soundcheck
