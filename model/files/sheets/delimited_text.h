#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace soundcheck {

struct SheetCell {
    int column = 0;   ///< From 0.
    std::string text; ///< Without its quotes and the spaces round it. Never empty.
};

struct SheetRow {
    int index = 0;                ///< From 0, counting the empty rows too.
    std::vector<SheetCell> cells; ///< Left to right. Never empty.

    /// Empty for an empty cell.
    std::string_view at(int column) const;
};

/// The rows of a CSV or TSV text that hold anything. A quote left open is an InputError.
std::vector<SheetRow> splitCells(std::string_view text, char separator);

/// "C" for column 2.
std::string columnName(int column);
/// "cell C7", as a spreadsheet names it.
std::string cellName(int row, int column);

} // namespace soundcheck
