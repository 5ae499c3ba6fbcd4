#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/sheets/cell_value.h"
#include "model/files/sheets/delimited_text.h"
#include "model/files/sheets/preset_sheet.h"
#include "model/files/text_encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>

namespace soundcheck {
namespace {

constexpr std::array<std::string_view, 10> knobHeadings{
    "knob", "knobs", "id", "knob id", "key", "name", "setting", "parameter", "preset", "presets"};
/// Columns that describe the knob rather than give a preset.
constexpr auto remarkHeadings = std::to_array<std::string_view>(
    {"label", "unit", "units", "category", "help", "note", "notes", "comment", "comments",
     "description", "min", "max", "step", "range", "#", "no", "no.", "row", "index"});

bool isAmong(std::span<const std::string_view> words, std::string_view cell)
{
    return std::ranges::any_of(
        words, [&](std::string_view word) { return equalIgnoringCase(word, cell); });
}

/// Finds a knob by its id, or by its label if no other has the same.
class KnobNames {
public:
    explicit KnobNames(const Registry& registry) : m_registry(registry)
    {
        for (const Knob& knob : registry.knobs()) {
            const auto [entry, isNew] = m_byLabel.emplace(lowerCase(knob.label), &knob);
            entry->second = isNew ? &knob : nullptr;
        }
    }

    const Knob* find(std::string_view cell) const
    {
        const Knob* knob = m_registry.find(cell);
        if (knob != nullptr) {
            return knob;
        }
        const auto found = m_byLabel.find(lowerCase(cell));
        return found == m_byLabel.end() ? nullptr : found->second;
    }

    const Knob& require(std::string_view cell) const
    {
        const Knob* knob = find(cell);
        return knob != nullptr ? *knob : m_registry.require(cell);
    }

    /// Ids count for more, so that they win where a sheet has a column of each.
    int weightOf(std::string_view cell) const
    {
        if (m_registry.find(cell) != nullptr) {
            return 3;
        }
        if (find(cell) != nullptr) {
            return 2;
        }
        return equalIgnoringCase(cell, "knob") || equalIgnoringCase(cell, "id") ? 1 : 0;
    }

private:
    const Registry& m_registry;
    std::map<std::string, const Knob*> m_byLabel;
};

struct Grid {
    std::vector<SheetRow> rows;
    char separator = ',';
    int knobColumn = 0;
    int weight = 0; ///< How plainly that column names knobs. At 0 none does.
};

Grid gridOf(std::string_view text, char separator, const KnobNames& names)
{
    Grid grid{splitCells(text, separator), separator};
    std::map<int, int> weights;
    for (const SheetRow& row : grid.rows) {
        for (const SheetCell& cell : row.cells) {
            // A knob alone in its row reads the same with any separator, and so proves none.
            const int weight = row.cells.size() > 1 ? names.weightOf(cell.text) : 0;
            weights[cell.column] += weight;
            if (weights[cell.column] > grid.weight) {
                grid.weight = weights[cell.column];
                grid.knobColumn = cell.column;
            }
        }
    }
    return grid;
}

/// The separator is the one with which the cells name the most knobs.
Grid bestGrid(std::string_view text, const KnobNames& names)
{
    Grid best;
    std::optional<InputError> openQuote;
    for (const char separator : {'\t', ';', ',', '|'}) {
        if (text.find(separator) == std::string_view::npos) {
            continue;
        }
        try {
            if (Grid grid = gridOf(text, separator, names); grid.weight > best.weight) {
                best = std::move(grid);
            }
        } catch (const InputError& error) {
            openQuote = error;
        }
    }
    if (best.weight == 0 && openQuote) {
        throw InputError(*openQuote);
    }
    return best;
}

DecimalMarks marksIn(std::span<const SheetRow> rows, char usual, bool usualIsSure)
{
    DecimalMarks marks{.usual = usual, .usualIsSure = usualIsSure};
    for (const SheetRow& row : rows) {
        for (const SheetCell& cell : row.cells) {
            marks.learnFrom(cell.text);
        }
    }
    return marks;
}

bool isNumber(const SheetCell& cell)
{
    return cell.text.find_first_not_of("0123456789.,+-") == std::string::npos;
}

class SheetReader {
public:
    SheetReader(const Grid& grid, const KnobNames& names) : m_grid(grid), m_names(names) {}

    std::vector<SheetColumn> read(char usualMark, bool usualIsSure)
    {
        m_header = findHeader();
        std::span<const SheetRow> body = m_grid.rows;
        if (m_header != nullptr) {
            body = body.subspan(m_header - body.data() + 1);
            readHeader(body);
        }
        m_marks = marksIn(body, usualMark, usualIsSure);
        for (const SheetRow& row : body) {
            readRow(row);
        }
        if (m_columns.empty() || m_rowOfKnob.empty()) {
            throw InputError("the sheet has no values. Put a knob in each row and a preset in each "
                             "column to its right, under the preset's name.");
        }
        std::vector<SheetColumn> columns;
        columns.reserve(m_columns.size());
        for (auto& [index, column] : m_columns) {
            column.offset = index - m_columns.begin()->first;
            columns.push_back(std::move(column));
        }
        return columns;
    }

private:
    /// The last row above the knobs that calls their column so, or else that could be names.
    const SheetRow* findHeader() const
    {
        const SheetRow* headed = nullptr;
        const SheetRow* likely = nullptr;
        for (const SheetRow& row : m_grid.rows) {
            const std::string_view first = row.at(m_grid.knobColumn);
            if (m_names.find(first) != nullptr || equalIgnoringCase(first, "extends")) {
                break;
            }
            if (row.cells.size() > 1 && isAmong(knobHeadings, first)) {
                headed = &row;
            } else if (row.cells.back().column > m_grid.knobColumn &&
                       (first.empty() || !looksLikeValues(row))) {
                likely = &row;
            }
        }
        return headed != nullptr ? headed : likely;
    }

    /// Such a row is a mistyped knob, and must not pass for the header.
    bool looksLikeValues(const SheetRow& row) const
    {
        const std::string_view first = row.at(m_grid.knobColumn);
        const bool dotted = first.find('.') != first.npos && first.find(' ') == first.npos;
        return dotted || std::ranges::all_of(row.cells, [&](const SheetCell& cell) {
                   return cell.column <= m_grid.knobColumn || isNumber(cell);
               });
    }

    /// The columns that have words and nothing else where numbers belong. A single word to the
    /// right of the knobs is more likely a slip, and is left to be refused.
    std::set<int> wordyColumns(std::span<const SheetRow> body) const
    {
        std::map<int, int> words;
        std::set<int> numeric;
        for (const SheetRow& row : body) {
            const Knob* knob = m_names.find(row.at(m_grid.knobColumn));
            if (knob == nullptr || knob->control != Control::Slider) {
                continue;
            }
            for (const SheetCell& cell : row.cells) {
                ++words[cell.column];
                // A spreadsheet's errors begin with a hash, and stand for numbers.
                if (std::string_view("0123456789+-.,#").find(cell.text.front()) !=
                        std::string_view::npos ||
                    cell.text.starts_with("×")) {
                    numeric.insert(cell.column);
                }
            }
        }
        std::set<int> wordy;
        for (const auto& [column, count] : words) {
            if (!numeric.contains(column) && (count > 1 || column < m_grid.knobColumn)) {
                wordy.insert(column);
            }
        }
        return wordy;
    }

    void readHeader(std::span<const SheetRow> body)
    {
        const std::set<int> wordy = wordyColumns(body);
        std::set<std::string> taken;
        for (const SheetCell& cell : m_header->cells) {
            if (cell.column == m_grid.knobColumn || isAmong(remarkHeadings, cell.text) ||
                wordy.contains(cell.column)) {
                continue;
            }
            if (!taken.insert(lowerCase(cell.text)).second) {
                throw InputError(fmt::format("{}: another column is called {}. Rename one.",
                                             cellName(m_header->index, cell.column),
                                             inQuotes(cell.text)));
            }
            m_columns[cell.column].name = cell.text;
        }
    }

    /// Null for a remark.
    SheetColumn* columnOf(const SheetCell& cell)
    {
        if (cell.column <= m_grid.knobColumn && !m_columns.contains(cell.column)) {
            return nullptr;
        }
        if (m_header == nullptr || m_columns.contains(cell.column)) {
            return &m_columns[cell.column];
        }
        if (m_header->at(cell.column).empty() && isNumber(cell)) {
            throw InputError(fmt::format(
                "{} stands under no preset's name. Name its column{}.", inQuotes(cell.text),
                m_grid.separator == ',' ? ", or put quotes round a number with a comma in it"
                                        : ""));
        }
        return nullptr;
    }

    const Knob& knobOf(const SheetRow& row) const
    {
        const std::string_view name = row.at(m_grid.knobColumn);
        if (name.empty()) {
            throw InputError("the row has values but no knob. Give the knob's id here.");
        }
        return m_names.require(name);
    }

    template <typename Read>
    static auto inCell(const SheetRow& row, int column, const Read& read) -> decltype(read())
    {
        try {
            return read();
        } catch (const InputError& error) {
            throw error.at(cellName(row.index, column));
        }
    }

    void readRow(const SheetRow& row)
    {
        const std::string first = lowerCase(row.at(m_grid.knobColumn));
        const bool repeatsHeader =
            m_header != nullptr &&
            std::ranges::equal(row.cells, m_header->cells, {}, &SheetCell::text, &SheetCell::text);
        if (repeatsHeader || first.starts_with('#') || first.starts_with("//")) {
            return;
        }
        // A row with no values, such as a category's name, never gets as far as its knob.
        for (const SheetCell& cell : row.cells) {
            SheetColumn* column = inCell(row, cell.column, [&] { return columnOf(cell); });
            if (column == nullptr) {
                continue;
            }
            if (first == "extends" || first == "notes") {
                (first == "extends" ? column->extends : column->notes) = cell.text;
                continue;
            }
            const Knob* knob = inCell(row, m_grid.knobColumn, [&] { return &knobOf(row); });
            if (const int earlier = m_rowOfKnob.emplace(knob, row.index).first->second;
                earlier != row.index) {
                throw InputError(fmt::format("{}: {} is in row {} too. Keep only one.",
                                             cellName(row.index, m_grid.knobColumn), knob->id,
                                             earlier + 1));
            }
            column->values[knob->id] =
                inCell(row, cell.column, [&] { return cellValue(*knob, cell.text, m_marks); });
        }
    }

    const Grid& m_grid;
    const KnobNames& m_names;
    const SheetRow* m_header = nullptr;
    DecimalMarks m_marks;
    std::map<int, SheetColumn> m_columns;
    std::map<const Knob*, int> m_rowOfKnob;
};

std::vector<SheetColumn> readBareValues(std::string_view text,
                                        const std::vector<const Knob*>& knobs, char decimalMark)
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
    const DecimalMarks marks = marksIn(rows, decimalMark, true);
    std::map<int, KnobValues> values;
    for (const SheetRow& row : rows) {
        const Knob& knob = *knobs[row.index];
        for (const SheetCell& cell : row.cells) {
            try {
                values[cell.column][knob.id] = cellValue(knob, cell.text, marks);
            } catch (const InputError& error) {
                throw error.at(cellName(row.index, cell.column));
            }
        }
    }
    std::vector<SheetColumn> columns;
    columns.reserve(values.size());
    for (auto& [offset, held] : values) {
        columns.push_back({.offset = offset, .values = std::move(held)});
    }
    return columns;
}

} // namespace

std::vector<SheetColumn> readSheet(std::string_view bytes, const Registry& registry)
{
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw InputError("this is a workbook. Save the sheet as \"CSV UTF-8\", and name that.");
    }
    const KnobNames names(registry);
    const Grid grid = bestGrid(decodeText(bytes).text, names);
    if (grid.weight == 0) {
        throw InputError(
            "no row holds a knob and a value. Put a knob's id, such as party.interval, "
            "at the start of each row, and a preset in each column after it.");
    }
    // Spreadsheets separate with semicolons where the comma is the decimal mark.
    return SheetReader(grid, names).read(grid.separator == ';' ? ',' : '.', grid.separator == ',');
}

std::vector<SheetColumn> readPastedCells(std::string_view text, const Registry& registry,
                                         const std::vector<const Knob*>& rows, char decimalMark)
{
    if (text.size() > limits::presetBytes) {
        throw InputError(fmt::format("The cells are past the limit of {} MiB. Copy fewer.",
                                     limits::presetBytes / limits::mebibyte));
    }
    const KnobNames names(registry);
    const Grid grid = bestGrid(text, names);
    if (grid.weight == 0) {
        return readBareValues(text, rows, decimalMark);
    }
    return grid.separator == '\t' ? SheetReader(grid, names).read(decimalMark, true)
                                  : readSheet(text, registry);
}

} // namespace soundcheck
