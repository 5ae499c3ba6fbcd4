#include "model/files/sheets/pasted_block.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/sheets/cell_value.h"
#include "model/files/sheets/delimited_text.h"
#include "model/files/sheets/sheet_layout.h"
#include "model/knobs/knob_settings.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

struct BlockSize {
    int rows = 0;
    int columns = 0;
};

/// Empty cells count. A line of another width than the first would shift its values, unless it is
/// blank.
BlockSize sizeOfBlock(std::string_view text)
{
    if (text.ends_with('\n')) {
        text.remove_suffix(1);
    }
    BlockSize size;
    for (std::size_t start = 0; start <= text.size(); ++size.rows) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        const std::string_view line = text.substr(start, end - start);
        const int width = static_cast<int>(std::ranges::count(line, '\t')) + 1;
        if (size.rows == 0) {
            size.columns = width;
        } else if (width != size.columns && !trimmed(line).empty()) {
            throw InputError(fmt::format("this row has {}, and the first has {}. Copy a rectangle "
                                         "of cells.",
                                         counted(width, "cell"), size.columns))
                .at(cellName(size.rows, std::min(width, size.columns)));
        }
        start = end + 1;
    }
    return size;
}

/// Finds a row or a column by its name, in any letter case unless two differ only in that.
class LineNames {
public:
    void add(const std::string& name, int line)
    {
        m_exact.emplace(name, line);
        m_lower.emplace(lowerCase(name), line);
    }

    std::optional<int> find(std::string_view name) const
    {
        if (const auto found = m_exact.find(name); found != m_exact.end()) {
            return found->second;
        }
        const auto found = m_lower.find(lowerCase(name));
        return found == m_lower.end() ? std::nullopt : std::optional(found->second);
    }

    int require(std::string_view name, std::string_view kind) const
    {
        if (const std::optional<int> line = find(name)) {
            return *line;
        }
        std::vector<std::string> names;
        names.reserve(m_exact.size());
        for (const auto& [known, line] : m_exact) {
            names.push_back(known);
        }
        throw InputError(fmt::format("the table has no {} {}.{} Correct the name, or leave it out.",
                                     kind, inQuotes(name), didYouMean(name, names)));
    }

private:
    std::map<std::string, int, std::less<>> m_exact;
    std::map<std::string, int, std::less<>> m_lower;
};

class BlockReader {
public:
    BlockReader(std::string_view text, const PasteTarget& target, const KnobValues& values)
        : m_target(target),
          m_table(*target.table),
          m_values(values),
          m_cells(splitCells(text, '\t')),
          m_size(sizeOfBlock(text)),
          m_marks{.usual = target.decimalMark, .usualIsSure = true}
    {
        for (int row = 0; row < std::ssize(m_table.rows); ++row) {
            m_rowNames.add(m_table.rows[row].id, row);
            m_rowNames.add(m_table.rows[row].title, row);
        }
        for (int column = 0; column < std::ssize(m_table.columns); ++column) {
            m_columnNames.add(m_table.columns[column].id, column);
            m_columnNames.add(m_table.columns[column].title(), column);
        }
        for (const std::string& title : target.measuredTitles) {
            m_columnNames.add(title, PasteTarget::measured);
        }
    }

    KnobValues read()
    {
        if (m_cells.empty()) {
            throw InputError("There is nothing to paste. Copy some cells in a spreadsheet first.");
        }
        findNames();
        if (m_size.rows == 1 && m_size.columns == 1 && !m_target.isOneCell) {
            fillSelection(m_cells.front().cells.front());
            return m_pasted;
        }
        checkShape();
        for (const SheetRow& row : m_cells) {
            std::ranges::for_each(row.cells,
                                  [this](const SheetCell& cell) { m_marks.learnFrom(cell); });
        }
        for (const SheetRow& row : m_cells) {
            for (const SheetCell& cell : row.cells) {
                if (row.index >= m_top && cell.column >= m_left && !isDash(cell)) {
                    paste(row, cell, rowFor(row), columnFor(cell.column));
                }
            }
        }
        return m_pasted;
    }

private:
    /// A number is taken for a name only beside the table's own name in the corner.
    void findNames()
    {
        const SheetRow& first = m_cells.front();
        const auto isAmong = [](const LineNames& names, const SheetCell* cell) {
            return cell != nullptr && !isPlainNumber(*cell) && names.find(cell->text);
        };
        const bool hasCorner = equalIgnoringCase(first.at(0), m_table.name) && m_size.rows > 1;
        const bool hasHeader =
            first.index == 0 && m_size.rows > 1 &&
            (hasCorner || std::ranges::any_of(first.cells, [&](const SheetCell& cell) {
                 return isAmong(m_columnNames, &cell);
             }));
        const bool hasNames =
            hasHeader
                ? hasCorner || !m_columnNames.find(first.at(0))
                : !startsAtOptions() && std::ranges::any_of(m_cells, [&](const SheetRow& row) {
                      return isAmong(m_rowNames, row.find(0));
                  });
        m_top = hasHeader ? 1 : 0;
        m_left = hasNames && m_size.columns > 1 ? 1 : 0;
    }

    /// Whether the first cell lands on a dropdown, whose options may be the rows' names.
    bool startsAtOptions() const
    {
        if (m_target.rows.empty() || m_target.columns.empty()) {
            return false;
        }
        const Knob* knob = m_table.at(m_target.rows.front(), m_target.columns.front());
        return knob != nullptr && knob->control == Control::Dropdown;
    }

    void checkShape() const
    {
        const auto check = [this](int copied, const std::vector<int>& room, std::string_view noun,
                                  const std::string& firstTooFar) {
            const int lines = static_cast<int>(room.size());
            if (m_target.isOneCell && copied > lines) {
                throw InputError(fmt::format("it falls outside the table. The cells fill {}, with "
                                             "room for {} from here. "
                                             "Start further back, or copy their names with them.",
                                             counted(copied, noun), lines))
                    .at(firstTooFar);
            }
            if (!m_target.isOneCell && copied != lines) {
                throw InputError(fmt::format("The cells fill {}, and the selection {}. Select as "
                                             "many, or only the first cell.",
                                             counted(copied, noun), lines));
            }
        };
        if (m_left == 0) {
            check(m_size.rows - m_top, m_target.rows, "row",
                  cellName(m_top + static_cast<int>(m_target.rows.size()), 0));
        }
        if (m_top == 0) {
            check(m_size.columns - m_left, m_target.columns, "column",
                  cellName(0, m_left + static_cast<int>(m_target.columns.size())));
        }
    }

    int rowFor(const SheetRow& row) const
    {
        try {
            return m_left == 0 ? placeAmong(m_target.rows, row.index - m_top)
                               : m_rowNames.require(row.at(0), "row");
        } catch (const InputError& error) {
            throw error.at(cellName(row.index, 0));
        }
    }

    int columnFor(int column) const
    {
        try {
            return m_top == 0 ? placeAmong(m_target.columns, column - m_left)
                              : m_columnNames.require(m_cells.front().at(column), "column");
        } catch (const InputError& error) {
            throw error.at(cellName(0, column));
        }
    }

    /// Lines that end in a bare carriage return can get past checkShape().
    static int placeAmong(const std::vector<int>& lines, int index)
    {
        if (index >= std::ssize(lines)) {
            throw InputError("it falls outside the table. Copy a rectangle of cells.");
        }
        return lines[index];
    }

    void fillSelection(const SheetCell& cell)
    {
        for (const int row : m_target.rows) {
            for (const int column : m_target.columns) {
                if (m_table.at(row, column) != nullptr) {
                    paste(m_cells.front(), cell, row, column);
                }
            }
        }
    }

    void paste(const SheetRow& from, const SheetCell& cell, int row, int column)
    {
        // Measured values that were copied with their row go nowhere.
        if (column == PasteTarget::measured && (m_top > 0 || !m_target.isOneCell)) {
            return;
        }
        try {
            const Knob& knob = knobAt(row, column);
            if (!m_pasted.emplace(knob.id, valueFor(knob, cell)).second) {
                throw InputError(fmt::format("{} is given twice. Keep only one.", knob.id));
            }
        } catch (const InputError& error) {
            throw error.at(cellName(from.index, cell.column));
        }
    }

    const Knob& knobAt(int row, int column) const
    {
        if (column == PasteTarget::measured) {
            throw InputError("it falls on a measured column. Start at a column of knobs.");
        }
        const Knob* knob = m_table.at(row, column);
        if (knob == nullptr) {
            throw InputError(fmt::format("{} has no {}. Leave the cell empty.",
                                         inQuotes(m_table.rows[row].title),
                                         inQuotes(m_table.columns[column].id)));
        }
        return *knob;
    }

    KnobValue valueFor(const Knob& knob, const SheetCell& cell) const
    {
        const KnobValue& now = valueOf(knob, m_values);
        // What was copied from here is never in doubt, though 1.125 might be from elsewhere.
        if (cell.text == pastableText(now, m_target.decimalMark)) {
            return now;
        }
        CellContext context{m_marks};
        if (const double* number = std::get_if<double>(&now)) {
            context.baseline = *number;
        }
        const std::optional<double> percent = cellChange(knob, cell, context);
        return percent ? changedByPercent(knob, now, *percent) : cellValue(knob, cell, context);
    }

    const PasteTarget& m_target;
    const EntryTable& m_table;
    const KnobValues& m_values;
    std::vector<SheetRow> m_cells;
    BlockSize m_size;
    DecimalMarks m_marks;
    LineNames m_rowNames;
    LineNames m_columnNames;
    int m_top = 0;  ///< 1 if the first row names the columns.
    int m_left = 0; ///< 1 if the first column names the rows.
    KnobValues m_pasted;
};

} // namespace

std::string pastableText(const KnobValue& value, char decimalMark)
{
    std::string text = valueText(value);
    if (std::holds_alternative<double>(value)) {
        std::ranges::replace(text, '.', decimalMark);
    }
    return text;
}

KnobValues readPastedBlock(std::string_view text, const PasteTarget& target,
                           const KnobValues& values)
{
    if (text.size() > limits::presetBytes) {
        throw InputError(fmt::format("The cells are past the limit of {} MiB. Copy fewer.",
                                     limits::presetBytes / limits::mebibyte));
    }
    return BlockReader(text, target, values).read();
}

} // namespace soundcheck
