#include "model/files/sheets/sheet_reader.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/sheets/cell_value.h"
#include "model/files/sheets/delimited_text.h"
#include "model/files/sheets/sheet_layout.h"
#include "model/files/sheets/units.h"
#include "model/files/sheets/workbook.h"
#include "model/files/text/text_encoding.h"
#include "model/knobs/knob_settings.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

bool isDigits(std::string_view text)
{
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Puts a cell among a column's values or among its changes, in place of any earlier one.
void readCell(const Knob& knob, const SheetCell& cell, const CellContext& context,
              std::string place, SheetColumn& column)
{
    column.values.erase(knob.id);
    column.changes.erase(knob.id);
    if (const std::optional<double> percent = cellChange(knob, cell, context)) {
        column.changes[knob.id] = {*percent, std::move(place)};
    } else {
        column.values[knob.id] = cellValue(knob, cell, context);
    }
}

double changedValue(const Knob& knob, const KnobValue& base, const RelativeCell& cell)
{
    try {
        return changedByPercent(knob, base, cell.percent);
    } catch (const InputError& error) {
        throw error.at(cell.place);
    }
}

class SheetReader {
public:
    SheetReader(const SheetGrid& grid, const KnobNames& names, const DecimalMarks& marks)
        : m_grid(grid),
          m_names(names),
          m_layout(layoutOf(grid, names)),
          m_marks(marks)
    {
    }

    SheetContents read()
    {
        for (const auto& [index, name] : m_layout.presets) {
            m_columns[index] = {name, index - m_layout.presets.begin()->first};
        }
        for (const SheetRow* row : m_layout.rows) {
            for (const SheetCell& cell : row->cells) {
                if (m_columns.contains(cell.column)) {
                    m_marks.learnFrom(cell);
                }
            }
        }
        // The rows with the most wildcards go first, so that the others win over them.
        std::ranges::stable_sort(m_layout.rows, std::greater(),
                                 [this](const SheetRow* row) { return wildcardsOf(*row); });
        for (const SheetRow* row : m_layout.rows) {
            readRow(*row);
        }
        if (m_rowOfKnob.empty()) {
            throw InputError(
                fmt::format("the sheet has no values. {}Put a knob in each row and a "
                            "preset in each column to its right, under its name.",
                            join(m_layout.account, " ") + (m_layout.account.empty() ? "" : " ")));
        }
        changeFromFirstColumn();
        SheetContents contents{.account = m_layout.account};
        for (auto& [index, column] : m_columns) {
            contents.columns.push_back(std::move(column));
        }
        return contents;
    }

private:
    template <typename Read>
    auto inCell(const SheetRow& row, int column, const Read& read) const -> decltype(read())
    {
        try {
            return read();
        } catch (const InputError& error) {
            throw error.at(m_grid.cellName(row.index, column));
        }
    }

    int wildcardsOf(const SheetRow& row) const
    {
        const std::string_view name = row.at(m_grid.knobColumn);
        return wildcardsIn(name.substr(0, name.find_last_of("([")));
    }

    /// A change starts from the first preset's value, if that has one and its own extends nothing.
    void changeFromFirstColumn()
    {
        const KnobValues& first = m_columns.begin()->second.values;
        for (auto& [index, column] : m_columns) {
            for (const auto& [id, value] : first) {
                if (column.extends.empty() && column.changes.contains(id)) {
                    column.values[id] = changedValue(*m_names.find(id), value, column.changes[id]);
                    column.changes.erase(id);
                }
            }
        }
    }

    void readRow(const SheetRow& row)
    {
        const std::string name = lowerCase(row.at(m_grid.knobColumn));
        std::vector<const SheetCell*> cells;
        for (const SheetCell& cell : row.cells) {
            if (m_columns.contains(cell.column) && !isDash(cell)) {
                cells.push_back(&cell);
            }
        }
        if (name != "extends" && name != "notes") {
            refuseStrayNumbers(row);
            readValues(row, cells);
            return;
        }
        for (const SheetCell* cell : cells) {
            SheetColumn& column = m_columns[cell->column];
            (name == "extends" ? column.extends : column.notes) = cell->text;
        }
    }

    /// The cell before this one, as the file has them.
    const SheetCell* cellBefore(const SheetRow& row, const SheetCell& cell) const
    {
        if (!m_grid.turned) {
            return row.find(cell.column - 1);
        }
        const SheetRow* before = &row == m_grid.rows.data() ? nullptr : &row - 1;
        return before != nullptr && before->index == row.index - 1 ? before->find(cell.column)
                                                                   : nullptr;
    }

    /// Whether the cell may be the end of a number that a bare comma has cut in two.
    bool maySpill(const SheetRow& row, const SheetCell& cell) const
    {
        const SheetCell* before = cellBefore(row, cell);
        return m_grid.separator == ',' && isDigits(cell.text) && before != nullptr &&
               isDigits(std::string_view(before->text).substr(before->text.starts_with('-')));
    }

    /// A number with no heading has lost its preset. With 0,4 for 0.4, one lands among the notes.
    void refuseStrayNumbers(const SheetRow& row) const
    {
        const SheetCell* spilt = nullptr;
        for (const SheetCell& cell : row.cells) {
            const bool isValue = m_columns.contains(cell.column);
            if (cell.column <= m_grid.knobColumn ||
                !(isValue || m_layout.wordColumns.contains(cell.column))) {
                continue;
            }
            spilt = maySpill(row, cell) ? &cell : spilt;
            const bool isStray = !isValue && isPlainNumber(cell);
            const bool hasZeroInFront =
                spilt == &cell && cell.text.size() > 1 && cell.text.starts_with('0');
            const std::string place = m_grid.cellName(row.index, cell.column);
            if (spilt != nullptr && ((isStray && !m_grid.turned) || hasZeroInFront)) {
                throw InputError(fmt::format(
                    "{}: row {} seems to have {},{} for one number, which its comma cuts in two. "
                    "Put quotes round a number that has a comma in it. If {} is meant as it "
                    "stands, give it a preset's heading or add a word to it.",
                    place, (m_grid.turned ? cell.column : row.index) + 1,
                    cellBefore(row, *spilt)->text, spilt->text, inQuotes(cell.text)));
            }
            if (isStray && m_layout.header != nullptr && m_layout.header->at(cell.column).empty()) {
                throw InputError(fmt::format("{}: {} stands under no preset's name. Name its {}.",
                                             place, inQuotes(cell.text), m_grid.columnWord()));
            }
        }
    }

    std::vector<const Knob*> knobsOf(const SheetRow& row)
    {
        const std::string_view name = row.at(m_grid.knobColumn);
        if (name.empty()) {
            throw InputError(fmt::format("the {} has values but no knob. Give the knob's id here.",
                                         m_grid.rowWord()));
        }
        std::vector<const Knob*> knobs = m_names.requireAll(name);
        for (const Knob* knob : knobs) {
            const auto [earlier, isNew] =
                m_rowOfKnob.emplace(std::pair(knob, wildcardsOf(row)), row.index);
            if (!isNew) {
                throw InputError(fmt::format("{} is in {} {} too. Keep only one.", knob->id,
                                             m_grid.rowWord(), m_grid.rowName(earlier->second)));
            }
        }
        return knobs;
    }

    std::string unitOf(const SheetRow& row, const Knob& knob) const
    {
        const SheetCell* cell = m_layout.unitColumn ? row.find(*m_layout.unitColumn) : nullptr;
        const bool inColumn = cell != nullptr && !isDash(*cell);
        std::string unit(inColumn ? cell->text : m_names.unitAfter(row.at(m_grid.knobColumn)));
        if (knob.control == Control::Slider) {
            inCell(row, inColumn ? cell->column : m_grid.knobColumn,
                   [&] { checkUnit(knob, unit); });
        }
        return unit;
    }

    /// "Slow (min)" may be in minutes, or may be the least of a range.
    void refuseUnitInName(const Knob& knob, int column) const
    {
        const std::string_view unit = inLastBrackets(m_layout.presets.at(column));
        if (!knob.unit.empty() && conversion(unit, knob.unit).value_or(1) != 1) {
            throw InputError(fmt::format(
                "{}: {} may be a unit, but {} is in {}. Put units in a {} headed \"unit\", or take "
                "the brackets out of the name.",
                m_grid.cellName(m_layout.header->index, column), inQuotes(unit), knob.id, knob.unit,
                m_grid.columnWord()));
        }
    }

    void readValues(const SheetRow& row, const std::vector<const SheetCell*>& cells)
    {
        if (cells.empty()) {
            return;
        }
        for (const Knob* knob : inCell(row, m_grid.knobColumn, [&] { return knobsOf(row); })) {
            CellContext context{m_marks, unitOf(row, *knob)};
            for (const SheetCell* cell : cells) {
                refuseUnitInName(*knob, cell->column);
                readValue(row, *cell, *knob, context);
                const SheetColumn& column = m_columns[cell->column];
                if (column.offset == 0 && knob->control == Control::Slider) {
                    context.baseline = std::get<double>(valueOf(*knob, column.values));
                }
            }
        }
    }

    void readValue(const SheetRow& row, const SheetCell& cell, const Knob& knob,
                   const CellContext& context)
    {
        try {
            readCell(knob, cell, context, m_grid.cellName(row.index, cell.column),
                     m_columns[cell.column]);
        } catch (const InputError& error) {
            const std::string hint =
                m_names.mightBeValue(cell) || m_layout.header == nullptr
                    ? ""
                    : fmt::format(" If {} {} is no preset, begin its heading with #.",
                                  m_grid.columnWord(), m_grid.columnName(cell.column));
            throw InputError(error.what() + hint).at(m_grid.cellName(row.index, cell.column));
        }
    }

    const SheetGrid& m_grid;
    const KnobNames& m_names;
    SheetLayout m_layout;
    DecimalMarks m_marks;
    std::map<int, SheetColumn> m_columns;
    std::map<std::pair<const Knob*, int>, int> m_rowOfKnob; ///< By knob and number of wildcards.
};

SheetContents readGrid(const SheetGrid& grid, const KnobNames& names)
{
    if (grid.weight == 0) {
        throw NoKnobs();
    }
    // Spreadsheets separate with semicolons where the comma is the decimal mark.
    const DecimalMarks marks{.usual = grid.separator == ';' ? ',' : '.',
                             .usualIsSure = grid.separator == ','};
    return SheetReader(grid, names, marks).read();
}

SheetContents readWorksheet(const SheetGrid& grid, const KnobNames& names, const std::string& name)
{
    try {
        return readGrid(grid, names);
    } catch (const InputError& error) {
        throw error.at("worksheet " + inQuotes(name));
    }
}

/// In a table of something else, a word or two may be a knob's label by chance.
bool listsKnobs(const SheetGrid& grid, const KnobNames& names)
{
    std::size_t labels = 0;
    for (const SheetRow& row : grid.rows) {
        const std::string_view name = row.at(grid.knobColumn);
        if (const Knob* knob = names.find(name)) {
            if (lowerCase(name).starts_with(lowerCase(knob->id)) || wildcardsIn(name) > 0) {
                return true;
            }
            ++labels;
        }
    }
    return labels > 0 && 4 * labels >= grid.rows.size();
}

/// Reads the one worksheet that has knobs.
SheetContents searchWorkbook(WorkbookReader& book, const KnobNames& names)
{
    SheetGrid found;
    std::vector<std::string> withKnobs;
    std::map<std::string_view, std::vector<std::string>> skipped;
    std::optional<InputError> unreadable;
    for (std::size_t index = 0; index < book.worksheets().size(); ++index) {
        const auto& [name, hidden] = book.worksheets()[index];
        try {
            SheetGrid grid = hidden ? SheetGrid() : gridOf(book.rowsOf(index), names);
            if (listsKnobs(grid, names)) {
                found = std::move(grid);
                withKnobs.push_back(name);
            } else {
                skipped[hidden ? "as hidden" : "for want of knobs"].push_back(inQuotes(name));
            }
        } catch (const InputError& error) {
            unreadable = error;
            skipped["as too large or damaged"].push_back(inQuotes(name));
        }
    }
    if (withKnobs.empty()) {
        if (unreadable) {
            throw InputError(*unreadable);
        }
        throw NoKnobs();
    }
    if (withKnobs.size() > 1) {
        throw SeveralWorksheets(std::move(withKnobs));
    }
    SheetContents contents = readWorksheet(found, names, withKnobs.front());
    for (const auto& [reason, list] : skipped) {
        contents.account.push_back(fmt::format("Skipped {}: worksheet{} {}.", reason,
                                               list.size() > 1 ? "s" : "", listInWords(list)));
    }
    return contents;
}

std::vector<SheetColumn> readBareValues(std::string_view text,
                                        const std::vector<const Knob*>& knobs, DecimalMarks marks)
{
    const std::vector<SheetRow> rows = splitCells(text, '\t');
    if (rows.empty()) {
        throw InputError("There is nothing to paste. Copy some cells in a spreadsheet first.");
    }
    if (rows.back().index >= std::ssize(knobs)) {
        throw InputError(fmt::format("The cells name no knob and fill {}, with room for {} here. "
                                     "Copy the column of knob ids with them.",
                                     counted(rows.back().index + 1, "row"), knobs.size()));
    }
    for (const SheetRow& row : rows) {
        for (const SheetCell& cell : row.cells) {
            marks.learnFrom(cell);
        }
    }
    std::map<int, SheetColumn> byOffset;
    for (const SheetRow& row : rows) {
        const Knob& knob = *knobs[row.index];
        for (const SheetCell& cell : row.cells) {
            try {
                readCell(knob, cell, {marks}, cellName(row.index, cell.column),
                         byOffset[cell.column]);
            } catch (const InputError& error) {
                throw error.at(cellName(row.index, cell.column));
            }
        }
    }
    std::vector<SheetColumn> columns;
    columns.reserve(byOffset.size());
    for (auto& [offset, column] : byOffset) {
        column.offset = offset;
        columns.push_back(std::move(column));
    }
    return columns;
}

} // namespace

KnobValues SheetColumn::valuesOver(const KnobValues& base, const Registry& registry) const
{
    KnobValues all = values;
    for (const auto& [id, cell] : changes) {
        all[id] = changedValue(registry.require(id), registry.valueIn(base, id), cell);
    }
    return all;
}

SheetContents readSheet(std::string_view bytes, const Registry& registry,
                        std::optional<std::size_t> worksheet)
{
    const KnobNames names(registry);
    if (!isWorkbook(bytes)) {
        const DecodedText decoded = decodeText(bytes, "Save the sheet as .xlsx or \"CSV UTF-8\".");
        return readGrid(gridOf(decoded.text, names), names);
    }
    WorkbookReader book(bytes);
    return worksheet ? readWorksheet(gridOf(book.rowsOf(*worksheet), names), names,
                                     book.worksheets()[*worksheet].name)
                     : searchWorkbook(book, names);
}

SheetContents readPastedCells(std::string_view text, const Registry& registry,
                              const std::vector<const Knob*>& rows, char decimalMark)
{
    if (text.size() > limits::presetBytes) {
        throw InputError(fmt::format("The cells are past the limit of {} MiB. Copy fewer.",
                                     limits::presetBytes / limits::mebibyte));
    }
    const KnobNames names(registry);
    const SheetGrid grid = gridOf(text, names);
    const DecimalMarks marks{.usual = decimalMark, .usualIsSure = true};
    if (grid.weight == 0) {
        return {readBareValues(text, rows, marks)};
    }
    return grid.separator == '\t' ? SheetReader(grid, names, marks).read() : readGrid(grid, names);
}

} // namespace soundcheck
