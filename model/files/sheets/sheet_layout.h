#pragma once

#include "model/files/sheets/sheet_grid.h"

namespace soundcheck {

/// What each row and column of a grid is for.
struct SheetLayout {
    const SheetRow* header = nullptr;
    std::vector<const SheetRow*> rows;  ///< Of knobs, known or not, and of `extends` and `notes`.
    std::map<int, std::string> presets; ///< Their names by column. Empty ones with no header.
    std::optional<int> unitColumn;
    std::set<int> wordColumns;        ///< Where no number belongs.
    std::vector<std::string> account; ///< Sentences that name all other rows and columns.
};

/// It points into the grid. Throws an InputError that names the cell.
SheetLayout layoutOf(const SheetGrid& grid, const KnobNames& names);

/// Whether the cell has nothing but digits, marks and signs.
bool isPlainNumber(const SheetCell& cell);
/// A dash stands for an empty cell.
bool isDash(const SheetCell& cell);

} // namespace soundcheck
