#pragma once

#include "model/lab/wording.h"
#include "model/report/cells.h"
#include "model/report/document/report.h"

// How studies write their numbers.
namespace soundcheck {

/// What a table shows where there is nothing to measure.
constexpr const char* noValue = "–";

/// A count or a setting: "12", "0.25", "16.7".
std::string plainNumber(double value);
Cell plainCell(double value);
/// A measured number, or a dash if it is missing.
Cell measuredCell(double value);
/// "25.3 ± 0.4", with "≥" before it if the cap cut runs short.
Cell meanCell(const Summary& summary);
/// "72%", for a share from 0 to 1.
std::string percentText(double share);
/// "27.3 waves (95% interval 26.9 to 27.7)", with "at least" before it if the cap cut runs short.
std::string meanInWords(const Summary& summary, std::string_view unit);

ChartPoint meanPoint(double x, const Summary& summary);

} // namespace soundcheck
