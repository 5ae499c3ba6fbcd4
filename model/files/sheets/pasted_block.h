#pragma once

#include "model/knobs/entry_table.h"

namespace soundcheck {

/// A table as it is on screen, and where in it cells are pasted.
struct PasteTarget {
    const EntryTable* table = nullptr;
    /// The table's rows and columns that are selected, in their order on screen. With one cell
    /// selected, they run from it to the table's end.
    std::vector<int> rows;
    std::vector<int> columns; ///< `measured` stands for a column that holds no knobs.
    bool isOneCell = true;
    std::vector<std::string> measuredTitles;
    char decimalMark = '.';

    static constexpr int measured = -1;
};

/// A value as a spreadsheet with this decimal mark reads it.
std::string pastableText(const KnobValue& value, char decimalMark);

/// The checked values that a spreadsheet's cells give, where a relative one starts from `values`.
/// Rows and columns go by their names if those were copied too, and otherwise by their places.
/// Throws an InputError that names the cell, or says how the shapes differ.
KnobValues readPastedBlock(std::string_view text, const PasteTarget& target,
                           const KnobValues& values);

} // namespace soundcheck
