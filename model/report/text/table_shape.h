#pragma once

#include "model/report/document/report.h"

// What every renderer needs to know about a table.
namespace soundcheck {

/// An empty cell where the row stops short.
const Cell& cellAt(const std::vector<Cell>& row, std::size_t column);
/// Empty, or the dash that stands for a missing figure.
bool isBlank(const Cell& cell);
/// For each column, whether most of it is figures, which are set flush right.
std::vector<bool> figureColumns(const Table& table);

/// The report's sheets or, if it has none, the tables in its sections.
/// Throws an InputError if it has neither.
std::vector<const Table*> sheetsOf(const Report& report);

} // namespace soundcheck
