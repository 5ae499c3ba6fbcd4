#pragma once

#include "model/report/document/report.h"

namespace soundcheck {

/// Excel's limit, less the header.
constexpr std::size_t rowsInASheet = 1'048'575;

/// A workbook's bytes: a sheet of the report's words, then one for each of sheetsOf(report).
/// A table of more than `rowsPerSheet` rows carries on in "Runs (2)" and so on.
std::string renderXlsx(const Report& report, std::size_t rowsPerSheet = rowsInASheet);

} // namespace soundcheck
