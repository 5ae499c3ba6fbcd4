#pragma once

#include "model/report/document/report.h"

namespace soundcheck {

/// Names that some format would take for markup, a formula or a command.
const std::vector<std::string>& awkwardNames();

/// A report with every kind of text block, and an awkward name in each place that takes text.
Report awkwardReport();

} // namespace soundcheck
