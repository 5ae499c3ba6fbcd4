#pragma once

#include "model/files/sheets/cells.h"

namespace soundcheck {

/// The rows of a CSV or TSV text that hold anything. A quote left open is an InputError.
std::vector<SheetRow> splitCells(std::string_view text, char separator);

} // namespace soundcheck
