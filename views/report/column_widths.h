#pragma once

#include "model/report/document/report.h"

#include <QFont>

#include <span>

namespace soundcheck {

/// In pixels, padding included.
struct ColumnNeed {
    double least = 0; ///< Any narrower, and a word or a figure would break.
    double most = 0;  ///< Nothing wraps.
};

/// Measures only each column's longest few cells, so a long table costs little.
std::vector<ColumnNeed> columnNeeds(const Table& table, const QFont& font, double padding);
double leastWidth(std::span<const ColumnNeed> needs);
/// Widths that fill `width`, or each column's least if those come to more.
std::vector<double> shareWidth(std::span<const ColumnNeed> needs, double width);

} // namespace soundcheck
