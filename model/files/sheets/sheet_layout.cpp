#include "model/files/sheets/sheet_layout.h"

#include "model/base/error.h"
#include "model/base/names.h"
#include "model/base/text.h"
#include "model/files/sheets/cell_value.h"
#include "model/files/sheets/units.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

// Headings, between bars.
constexpr std::string_view knobHeadings =
    "|knob|knobs|id|knob id|key|name|setting|parameter|preset|presets|";
constexpr std::string_view unitHeadings = "|unit|units|";
constexpr std::string_view noteHeadings =
    "|label|help|note|notes|comment|comments|description|memo|remark|remarks|why|reason|meaning|";
constexpr std::string_view detailHeadings =
    "|category|step|range|differs|id|no|no.|row|index|date|";
/// These are no knobs, but a preset may well be called Control or Average.
constexpr std::string_view doubtfulHeadings =
    "|control|options|limits|role|models|applygroup|author|owner|status|average|mean|delta|";
constexpr std::string_view typeHeadings = "|type|types|data type|";
constexpr std::string_view totalHeadings =
    "|total|totals|subtotal|grand total|sum|diff|difference|Δ|";
constexpr std::string_view lowHeadings = "|min|minimum|";
constexpr std::string_view highHeadings = "|max|maximum|";
constexpr std::string_view parentHeadings = "|base|based on|extend|inherits|parent|";
constexpr std::string_view typeWords =
    "|string|str|text|int|integer|long|float|double|decimal|number|bool|boolean|enum|";

// Why something is skipped, after "Skipped".
constexpr std::string_view asTitle = "as a title";
constexpr std::string_view asWords = "as words";
constexpr std::string_view asDetail = "as description";
constexpr std::string_view asRange = "as a range";
constexpr std::string_view asTypes = "as types";
constexpr std::string_view asTotals = "as totals";
constexpr std::string_view asComment = "as a comment";
constexpr std::string_view asHidden = "as hidden";
constexpr std::string_view asHeader = "as the header again";
constexpr std::string_view asEmpty = "for want of values";
constexpr std::string_view asNameless = "for want of a heading";

bool isAmong(std::string_view words, std::string_view cell)
{
    if (cell.ends_with(':')) {
        cell.remove_suffix(1);
    }
    return cell.size() < words.size() &&
           words.find("|" + lowerCase(cell) + "|") != std::string_view::npos;
}

/// Why the row or column under this heading is skipped, whatever it holds. Empty if it is not.
std::string_view reasonFromHeading(std::string_view heading)
{
    if (heading.starts_with('#') || heading.starts_with("//")) {
        return asComment;
    }
    for (const auto& [words, reason] : {std::pair{noteHeadings, asDetail},
                                        {detailHeadings, asDetail},
                                        {typeHeadings, asTypes},
                                        {totalHeadings, asTotals}}) {
        if (isAmong(words, heading)) {
            return reason;
        }
    }
    return {};
}

bool holdsTypes(const SheetRow& row, int knobColumn)
{
    return row.cells.back().column > knobColumn &&
           std::ranges::all_of(row.cells, [&](const SheetCell& cell) {
               return cell.column <= knobColumn || isAmong(typeWords, cell.text);
           });
}

bool isDotted(std::string_view name)
{
    return name.find('.') != name.npos && name.find(' ') == name.npos;
}

/// The skipped rows, or columns, by the reason.
class Skips {
public:
    void add(std::string_view reason, int index, const std::string& name, std::string_view text)
    {
        m_byReason[reason].push_back({index, name, text});
    }

    void tell(std::string_view noun, std::vector<std::string>& account) const
    {
        for (const auto& [reason, lines] : m_byReason) {
            account.push_back(fmt::format("Skipped {}: {}{} {}.", reason, noun,
                                          lines.size() > 1 ? "s" : "", listInWords(named(lines))));
        }
    }

private:
    struct Line {
        int index;
        std::string name;
        std::string_view text;
    };

    /// A few are named with their words, and many as ranges.
    static std::vector<std::string> named(const std::vector<Line>& lines)
    {
        constexpr std::size_t few = 12;
        std::vector<std::string> names;
        for (auto first = lines.begin(); first != lines.end();) {
            auto last = first;
            while (lines.size() > few && last + 1 != lines.end() &&
                   last[1].index == last->index + 1) {
                ++last;
            }
            names.push_back(first->name);
            if (last != first) {
                names.back() += " to " + last->name;
            } else if (lines.size() <= few && !first->text.empty()) {
                names.back() += " (" + inQuotes(first->text) + ")";
            }
            first = last + 1;
        }
        return names;
    }

    std::map<std::string_view, std::vector<Line>> m_byReason;
};

/// What a column holds in the rows of knobs.
struct ColumnCells {
    int count = 0;
    int units = 0;   ///< Cells that, as the unit of their row, would change its numbers.
    int values = 0;  ///< Cells that stand for numbers, where numbers belong.
    int words = 0;   ///< Other cells there.
    int phrases = 0; ///< Cells that no slip of the hand would leave for a value.
    int choices = 0; ///< Cells that might be the value of a toggle or a dropdown, in its row.

    /// A single word to the right of the knobs is more likely a slip, and is left to be refused.
    bool isWordy(bool leftOfKnobs) const
    {
        return values == 0 && (words > 0 || choices == 0) &&
               (words > 1 || phrases > 0 || (leftOfKnobs && count > 0));
    }
};

class LayoutFinder {
public:
    LayoutFinder(const SheetGrid& grid, const KnobNames& names) : m_grid(grid), m_names(names) {}

    SheetLayout find()
    {
        m_layout.header = findHeader();
        m_bodyStart = m_layout.header != nullptr ? m_layout.header : m_grid.rows.data();
        if (m_layout.header == nullptr && m_grid.turned) {
            m_layout.header = findLateHeader();
        }
        for (const auto& [column, cells] : surveyColumns()) {
            placeColumn(column, cells);
        }
        for (const SheetRow& row : m_grid.rows) {
            placeRow(row);
        }
        m_skippedRows.tell(m_grid.rowWord(), m_layout.account);
        m_skippedColumns.tell(m_grid.columnWord(), m_layout.account);
        nameApart();
        return std::move(m_layout);
    }

private:
    std::string_view nameIn(const SheetRow& row) const { return row.at(m_grid.knobColumn); }

    std::string_view headingOf(int column) const
    {
        return m_layout.header != nullptr ? m_layout.header->at(column) : "";
    }

    /// The last row above the knobs that calls their column so, or else that could be names.
    const SheetRow* findHeader() const
    {
        const SheetRow* headed = nullptr;
        const SheetRow* likely = nullptr;
        for (const SheetRow& row : m_grid.rows) {
            const std::string_view name = nameIn(row);
            if (m_names.find(name) != nullptr || equalIgnoringCase(name, "extends")) {
                break;
            }
            if (row.cells.back().column <= m_grid.knobColumn && row.cells.size() == 1) {
                continue;
            }
            if (isAmong(knobHeadings, name)) {
                headed = headed == nullptr || !holdsTypes(row, m_grid.knobColumn) ? &row : headed;
            } else if (mightBeNames(row) && (likely == nullptr || !describesPresets(row))) {
                likely = &row;
            }
        }
        return headed != nullptr ? headed : likely;
    }

    /// With presets in rows, their names may stand to the right of the knobs.
    const SheetRow* findLateHeader() const
    {
        const auto found = std::ranges::find_if(m_grid.rows, [&](const SheetRow& row) {
            return isAmong("|preset|name|", nameIn(row));
        });
        return found == m_grid.rows.end() ? nullptr : &*found;
    }

    /// A mistyped knob must not pass for the header.
    bool mightBeNames(const SheetRow& row) const
    {
        const auto isName = [&](const SheetCell& cell) {
            return cell.column > m_grid.knobColumn && (nameIn(row).empty() || !isPlainNumber(cell));
        };
        return !isDotted(nameIn(row)) && std::ranges::any_of(row.cells, isName);
    }

    /// Such a row comes under the header.
    bool describesPresets(const SheetRow& row) const
    {
        const auto isUnit = [](const SheetCell& cell) { return isKnownUnit(cell.text); };
        return !reasonFromHeading(nameIn(row)).empty() || holdsTypes(row, m_grid.knobColumn) ||
               isAmong(parentHeadings, nameIn(row)) || isAmong(unitHeadings, nameIn(row)) ||
               std::ranges::all_of(row.cells, isUnit);
    }

    std::map<int, ColumnCells> surveyColumns()
    {
        std::map<int, ColumnCells> columns;
        for (const SheetRow& row : m_grid.rows) {
            if (&row < m_bodyStart) {
                continue;
            }
            const Knob* knob = m_names.find(nameIn(row));
            const bool isData = knob != nullptr || isDotted(nameIn(row)) ||
                                equalIgnoringCase(nameIn(row), "extends");
            for (const SheetCell& cell : row.cells) {
                ColumnCells& cells = columns[cell.column];
                if (isData && &row != m_layout.header && !isDash(cell)) {
                    count(cell, knob, cells);
                }
            }
        }
        columns.erase(m_grid.knobColumn);
        const auto has = [&](std::string_view words) {
            return std::ranges::any_of(
                columns, [&](const auto& entry) { return isAmong(words, headingOf(entry.first)); });
        };
        m_hasRange = has(lowHeadings) && has(highHeadings);
        m_isOwnTable = has("|differs|");
        return columns;
    }

    void count(const SheetCell& cell, const Knob* knob, ColumnCells& cells) const
    {
        ++cells.count;
        if (knob == nullptr) {
            return;
        }
        const bool isSlider = knob->control == Control::Slider;
        if (isSlider ? standsForNumber(cell) : m_names.mightBeValue(cell)) {
            ++(isSlider ? cells.values : cells.choices);
            return;
        }
        const bool converts = conversion(cell.text, knob->unit).value_or(1) != 1;
        cells.units += isSlider && (converts || cell.text == "%") ? 1 : 0;
        cells.words += isSlider ? 1 : 0;
        cells.phrases +=
            cell.text.find(' ') != std::string::npos || isAmong(typeWords, cell.text) ? 1 : 0;
    }

    /// A header that is hidden whole hides no column.
    bool isHidden(int column) const
    {
        const SheetCell* heading =
            m_layout.header != nullptr ? m_layout.header->find(column) : nullptr;
        return heading != nullptr && heading->hidden &&
               !std::ranges::all_of(m_layout.header->cells, &SheetCell::hidden);
    }

    /// Empty for a preset.
    std::string_view reasonToSkip(int column, const ColumnCells& cells) const
    {
        if (isHidden(column)) {
            return asHidden;
        }
        const std::string_view heading = headingOf(column);
        const bool isLeft = column < m_grid.knobColumn;
        if (const std::string_view reason = reasonFromHeading(heading); !reason.empty()) {
            return reason;
        }
        if (m_hasRange && (isAmong(lowHeadings, heading) || isAmong(highHeadings, heading))) {
            return asRange;
        }
        // Our own table of a comparison lists the defaults beside the presets.
        if ((m_isOwnTable && equalIgnoringCase(heading, "default")) ||
            (cells.values == 0 && cells.count > cells.choices &&
             isAmong(doubtfulHeadings, heading))) {
            return asDetail;
        }
        if (cells.isWordy(isLeft)) {
            return asWords;
        }
        if (heading.empty()) {
            return isLeft || m_layout.header != nullptr || cells.count == 0 ? asNameless : "";
        }
        // A preset that changes nothing is often the first. A later row like it is a subheading.
        const bool mayBeEmpty = !isLeft && (!m_grid.turned || m_layout.presets.empty());
        return cells.count == 0 && !mayBeEmpty ? asEmpty : "";
    }

    void placeColumn(int column, const ColumnCells& cells)
    {
        const std::string_view heading = headingOf(column);
        const bool holdsUnits = cells.values == 0 && cells.units > 0;
        if (!m_layout.unitColumn &&
            (isAmong(unitHeadings, heading) || (holdsUnits && heading.empty()))) {
            m_layout.unitColumn = column;
            m_layout.wordColumns.insert(column);
            return;
        }
        const std::string_view reason = reasonToSkip(column, cells);
        if (reason.empty()) {
            m_layout.presets[column] = heading;
            return;
        }
        if (holdsUnits && reason != asComment) {
            throw InputError(
                fmt::format("{} {} seems to hold units. Head it \"unit\", and no other. "
                            "To skip it, begin its heading with #.",
                            m_grid.columnWord(), m_grid.columnName(column)));
        }
        m_skippedColumns.add(reason, column, m_grid.columnName(column), heading);
        if (reason == asWords || reason == asNameless || isAmong(noteHeadings, heading)) {
            m_layout.wordColumns.insert(column);
        }
    }

    /// Empty for a row to read. One that might be a mistyped knob is read, so as to be refused.
    std::string_view reasonToSkip(const SheetRow& row) const
    {
        const std::string_view name = nameIn(row);
        if (&row < m_bodyStart) {
            return asTitle;
        }
        if (m_names.find(name) != nullptr || equalIgnoringCase(name, "extends") ||
            equalIgnoringCase(name, "notes")) {
            return {};
        }
        if (m_layout.header != nullptr && std::ranges::equal(row.cells, m_layout.header->cells, {},
                                                             &SheetCell::text, &SheetCell::text)) {
            return asHeader;
        }
        const std::string_view heading = name.empty() ? row.cells.front().text : name;
        if (const std::string_view reason = reasonFromHeading(heading); !reason.empty()) {
            return reason;
        }
        if (isAmong(doubtfulHeadings, heading)) {
            return asDetail;
        }
        bool hasCells = false;
        for (const SheetCell& cell : row.cells) {
            if (!m_layout.presets.contains(cell.column) || isDash(cell)) {
                continue;
            }
            refuseMisplaced(row, cell);
            if (isDotted(name) || isAmong(knobHeadings, name) || m_names.mightBeValue(cell)) {
                return {};
            }
            hasCells = true;
        }
        if (!hasCells) {
            return asEmpty;
        }
        return holdsTypes(row, m_grid.knobColumn) ? asTypes : asWords;
    }

    /// Words that would change the result, if they were where they belong.
    void refuseMisplaced(const SheetRow& row, const SheetCell& cell) const
    {
        const std::string place = m_grid.cellName(row.index, m_grid.knobColumn);
        if (isAmong(parentHeadings, nameIn(row))) {
            throw InputError(fmt::format("{}: {} is not a knob. Did you mean extends?", place,
                                         inQuotes(nameIn(row))));
        }
        if (isKnownUnit(cell.text) && (nameIn(row).empty() || isAmong(unitHeadings, nameIn(row)))) {
            throw InputError(fmt::format("{}: a unit belongs to a knob, not to a preset. Put the "
                                         "units in a {} headed \"unit\".",
                                         m_grid.cellName(row.index, cell.column),
                                         m_grid.columnWord()));
        }
    }

    void placeRow(const SheetRow& row)
    {
        if (&row == m_layout.header) {
            return;
        }
        if (const std::string_view reason = reasonToSkip(row); reason.empty()) {
            m_layout.rows.push_back(&row);
        } else {
            m_skippedRows.add(reason, row.index, m_grid.rowName(row.index),
                              nameIn(row).empty() ? row.cells.front().text : nameIn(row));
        }
    }

    void nameApart()
    {
        if (m_layout.header == nullptr) {
            return;
        }
        std::vector<std::string> names;
        names.reserve(m_layout.presets.size());
        for (const auto& [column, name] : m_layout.presets) {
            names.push_back(name);
        }
        names = namedApart(std::move(names));
        auto distinct = names.begin();
        for (auto& [column, name] : m_layout.presets) {
            if (withoutDirectionControls(name) != *distinct) {
                m_layout.account.push_back(fmt::format(
                    "{} {} is called {}, to tell it apart.", capitalised(m_grid.columnWord()),
                    m_grid.columnName(column), inQuotes(*distinct)));
            }
            name = std::move(*distinct++);
        }
    }

    const SheetGrid& m_grid;
    const KnobNames& m_names;
    SheetLayout m_layout;
    const SheetRow* m_bodyStart = nullptr; ///< The rows before it are a title.
    Skips m_skippedRows;
    Skips m_skippedColumns;
    bool m_hasRange = false;
    bool m_isOwnTable = false;
};

} // namespace

SheetLayout layoutOf(const SheetGrid& grid, const KnobNames& names)
{
    return LayoutFinder(grid, names).find();
}

bool isPlainNumber(const SheetCell& cell)
{
    return !isDash(cell) && cell.text.find_first_not_of("0123456789.,+-") == std::string::npos;
}

bool isDash(const SheetCell& cell)
{
    return cell.text == "-" || cell.text == "–" || cell.text == "—";
}

} // namespace soundcheck
