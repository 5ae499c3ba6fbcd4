#pragma once

#include "model/lab/questions/run_details.h"
#include "model/report/document/report.h"

// Events and series as tidy tables.
namespace soundcheck {

/// Given the table after each run's rows are added. It may take them out.
using RowTaker = std::function<void(Table&)>;

/// A row for each event that matches, and a column for each field that any of them has.
Table eventSheet(const RunDetails& details, const EventPattern& pattern, const RowTaker& take = {});
/// A row for each sample of these of the model's series.
Table seriesSheet(const RunDetails& details, const std::vector<int>& series,
                  const RowTaker& take = {});

} // namespace soundcheck
