#include "views/tables/table_clipboard.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/report/text/text_renderer.h"
#include "views/tables/entry_table_model.h"

#include <cmath>
#include <set>

namespace soundcheck {
namespace {

/// A spreadsheet reads the clipboard as it would typing, so in the user's locale.
char clipboardMark()
{
    return QLocale().decimalPoint() == "," ? ',' : '.';
}

std::string copiedCell(const TableContents& contents, int entry, int column)
{
    if (const Knob* knob = contents.knobAt(entry, column)) {
        return pastableText(valueOf(*knob, contents.preset.knobs), clipboardMark());
    }
    const double measured = contents.numberAt(entry, column).value;
    return std::isnan(measured) ? "" : pastableText(measured, clipboardMark());
}

/// A number is written as it is, since a guard against formulas would make text of "-0,5".
std::string tabbedLine(const std::vector<std::string>& cells)
{
    std::vector<std::string> fields;
    for (const std::string& cell : cells) {
        std::string withPoint = cell;
        std::ranges::replace(withPoint, clipboardMark(), '.');
        const bool isNumber = parseNumber(withPoint).has_value();
        std::string field = isNumber ? cell + '\n' : renderTabbed({.columns = {cell}});
        field.pop_back();
        fields.push_back(std::move(field));
    }
    return join(fields, "\t") + '\n';
}

struct Lines {
    std::set<int> rows;
    std::set<int> columns;
};

Lines linesOf(const QModelIndexList& cells)
{
    Lines lines;
    for (const QModelIndex& cell : cells) {
        lines.rows.insert(cell.row());
        lines.columns.insert(cell.column());
    }
    return lines;
}

} // namespace

std::string copiedBlock(const EntryTableModel& model, const QModelIndexList& cells)
{
    const std::set<QModelIndex> wanted(cells.begin(), cells.end());
    const Lines lines = linesOf(cells);
    std::string text;
    for (const int row : lines.rows) {
        std::vector<std::string> line;
        line.reserve(lines.columns.size());
        for (const int column : lines.columns) {
            line.push_back(wanted.contains(model.index(row, column))
                               ? copiedCell(model.contents(), model.entries()[row], column)
                               : "");
        }
        text += tabbedLine(line);
    }
    return text;
}

std::string copiedTable(const EntryTableModel& model)
{
    const TableContents& contents = model.contents();
    std::vector<std::string> line{contents.table.name};
    for (int column = 0; column < contents.columnCount(); ++column) {
        line.push_back(contents.heading(column).title());
    }
    std::string text = tabbedLine(line);
    for (const int entry : model.entries()) {
        line = {contents.table.rows[entry].title};
        for (int column = 0; column < contents.columnCount(); ++column) {
            line.push_back(copiedCell(contents, entry, column));
        }
        text += tabbedLine(line);
    }
    return text;
}

PasteTarget pasteTargetOf(const EntryTableModel& model, const QModelIndexList& selected)
{
    const TableContents& contents = model.contents();
    const Lines lines = linesOf(selected);
    if (std::ssize(lines.rows) * std::ssize(lines.columns) != selected.size()) {
        throw InputError("The selection is not a rectangle. Select one, or only its first cell.");
    }
    PasteTarget target{.table = &contents.table,
                       .isOneCell = selected.size() <= 1,
                       .decimalMark = clipboardMark()};
    const QModelIndex first = selected.size() == 1 ? selected.front() : QModelIndex();
    for (int row = 0; row < model.rowCount(); ++row) {
        if (lines.rows.contains(row) || (first.isValid() && row > first.row())) {
            target.rows.push_back(model.entries()[row]);
        }
    }
    for (int column = 0; column < model.columnCount(); ++column) {
        if (lines.columns.contains(column) || (first.isValid() && column > first.column())) {
            target.columns.push_back(contents.isMeasured(column) ? PasteTarget::measured
                                                                 : column - contents.firstField());
        }
        if (contents.isMeasured(column)) {
            target.measuredTitles.push_back(contents.heading(column).title());
        }
    }
    return target;
}

} // namespace soundcheck
