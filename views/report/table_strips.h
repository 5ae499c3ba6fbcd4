#pragma once

#include "model/report/document/report.h"
#include "views/report/page_flow.h"

namespace soundcheck {

/// A table across the page, without its title. A wide one wraps, then gets smaller type, and at
/// last is set in parts that each repeat the first column.
Strips tableStrips(const Table& table);

} // namespace soundcheck
