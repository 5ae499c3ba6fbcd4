#pragma once

#include "model/files/sheets/pasted_block.h"

#include <QModelIndexList>

// Between a table on screen and a spreadsheet.
namespace soundcheck {

class EntryTableModel;

/// The rows and the columns that the cells are in, with any other cell among them left empty.
std::string copiedBlock(const EntryTableModel& model, const QModelIndexList& cells);
/// Every row that is listed, with the names of the rows and the columns.
std::string copiedTable(const EntryTableModel& model);
/// Throws an InputError unless the selected cells are whole rows and columns of a block.
PasteTarget pasteTargetOf(const EntryTableModel& model, const QModelIndexList& selected);

} // namespace soundcheck
