#pragma once

#include "model/files/output/json_output.h"
#include "model/lab/questions/blame.h"
#include "model/lab/questions/pacing.h"
#include "model/lab/questions/worst_seeds.h"
#include "model/report/document/report.h"

// What `pacing`, `blame`, `worst`, `events` and `series` print with `--format json`.
namespace soundcheck {

void writePacingJson(const Pacing& pacing, const TextSink& sink);
void writeBlameJson(const Blame& blame, const TextSink& sink);
void writeWorstSeedsJson(const WorstSeeds& found, const TextSink& sink);

/// Makes a table, handing it over whenever it has some rows, which are taken out.
using RowSource = std::function<Table(const std::function<void(Table&)>& take)>;
/// Under `key`, an object for each row with the cells that are not empty.
void writeRowsJson(const Coverage& coverage, std::string_view key, const RowSource& rows,
                   const TextSink& sink);
void writeRowsCsv(const RowSource& rows, const TextSink& sink);

} // namespace soundcheck
