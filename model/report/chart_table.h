#pragma once

#include "model/report/document/report.h"

namespace soundcheck {

/// A chart's data as one tidy table: a row for each point, or for each cell of a heat map.
Table chartTable(const Chart& chart);

/// A position on an axis as it reads: the nearest category, or else the rounded number.
std::string positionText(const Axis& axis, double value);

} // namespace soundcheck
