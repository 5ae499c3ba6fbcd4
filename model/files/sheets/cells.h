#pragma once

#include <string>
#include <string_view>
#include <vector>

// A grid of cells, whatever file it came from.
namespace soundcheck {

enum class CellKind {
    Text,   ///< As someone typed it. A formula whose value is not known begins with "=".
    Number, ///< A workbook's number, with a decimal point and any unit that it shows: "2.5 min".
    Date,   ///< A workbook's date or time, as a number of days.
};

struct SheetCell {
    int column = 0;   ///< From 0.
    std::string text; ///< Without its quotes and the spaces round it. Never empty.
    CellKind kind = CellKind::Text;
    bool hidden = false;   ///< With its row or its column, in a workbook.
    std::size_t begin = 0; ///< In delimited text, its bytes, quotes included.
    std::size_t end = 0;
};

struct SheetRow {
    int index = 0;                ///< From 0, counting the empty rows too.
    std::vector<SheetCell> cells; ///< Left to right. Never empty.

    /// Null for an empty cell.
    const SheetCell* find(int column) const;
    /// Empty for an empty cell.
    std::string_view at(int column) const;
};

/// The rows as columns, and the columns as rows.
std::vector<SheetRow> transposed(const std::vector<SheetRow>& rows);

/// Without the spaces round it, be they no-break or of no width.
std::string tidiedCell(std::string_view text);
/// To the 15 digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
std::string spreadsheetNumber(double value);

/// "C" for column 2.
std::string columnName(int column);
/// "cell C7", as a spreadsheet names it.
std::string cellName(int row, int column);

} // namespace soundcheck
