#include "model/base/text.h"
#include "model/files/data/xml_text.h"
#include "model/files/sheets/delimited_text.h"
#include "model/files/sheets/workbook.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <span>

// Tables with an entry in each row and a field in each column, in text or in a workbook.
namespace soundcheck {
namespace {

using Rows = std::span<const SheetRow>;
/// A cell's node, which has a value if the cell can be changed.
using CellReader = std::function<DataNode(const SheetRow&, const SheetCell&)>;

bool isOneOf(std::string_view heading, std::initializer_list<std::string_view> words)
{
    return std::ranges::count(words, lowerCase(heading)) > 0;
}

bool holdsValue(const SheetRow& row, const CellReader& read)
{
    return std::ranges::any_of(
        row.cells, [&](const SheetCell& cell) { return read(row, cell).value.has_value(); });
}

/// The widest row above the values, since a title is narrower. Null for a bare list of values.
const SheetRow* headingsOf(Rows rows, const CellReader& read)
{
    const auto width = [](const SheetRow& row) { return row.cells.size(); };
    const std::size_t widest = width(*std::ranges::max_element(rows, {}, width));
    const auto first = std::ranges::find_if(rows, [&](const SheetRow& row) {
        return 2 * width(row) > widest && holdsValue(row, read);
    });
    const auto above = std::ranges::max_element(rows.begin(), first, {}, width);
    if (above != first && width(*above) > 1) {
        return &*above;
    }
    if (first == rows.end() || widest == 1) {
        return above != first ? &*above : nullptr;
    }
    // Headings may be numbers themselves, such as levels.
    return widest > 2 ? &*first : nullptr;
}

/// The column that names the rows: one headed so, or else the first if its cells all differ.
std::optional<int> namingColumnOf(const SheetRow* headings, Rows rows)
{
    for (const char* word : {"id", "key", "name"}) {
        for (const SheetCell& cell : headings ? headings->cells : std::vector<SheetCell>()) {
            if (equalIgnoringCase(cell.text, word)) {
                return cell.column;
            }
        }
    }
    if (rows.empty() || (headings != nullptr && headings->cells.size() == 1)) {
        return std::nullopt;
    }
    const int column = rows.front().cells.front().column;
    const bool isText = !parseNumber(rows.front().at(column));
    std::set<std::string_view> names;
    const bool differ = std::ranges::all_of(
        rows, [&](const SheetRow& row) { return names.insert(row.at(column)).second; });
    // One row of numbers under headings is a list of settings.
    return isText || (differ && rows.size() > 1) ? std::optional(column) : std::nullopt;
}

DataNode rowNode(const SheetRow& row, const SheetRow* headings, std::optional<int> naming,
                 const CellReader& read)
{
    DataNode node{.key = std::string(naming ? row.at(*naming) : "")};
    std::string note;
    for (const SheetCell& cell : row.cells) {
        const std::string_view heading = headings != nullptr ? headings->at(cell.column) : "";
        if (isOneOf(heading, {"note", "notes", "comment", "comments", "description", "help"})) {
            note = oneLine(cell.text);
        } else if (cell.column != naming) {
            DataNode& field = node.children.emplace_back(read(row, cell));
            field.key = heading.empty() ? columnName(cell.column) : heading;
        }
    }
    for (DataNode& field : node.children) {
        field.comment = note;
    }
    if (headings == nullptr && node.children.size() == 1) { // A name and its value.
        node.children.front().key = node.key;
        return std::move(node.children.front());
    }
    return node;
}

DataNode tableTree(std::vector<SheetRow> all, const CellReader& read)
{
    std::erase_if(all, [](const SheetRow& row) {
        const std::string& first = row.cells.front().text;
        return (first.starts_with('#') && first != "#") || first.starts_with("//");
    });
    DataNode root;
    if (all.empty()) {
        return root;
    }
    const SheetRow* headings = headingsOf(all, read);
    const Rows rows = Rows(all).subspan(headings != nullptr ? headings - all.data() + 1 : 0);
    const std::optional<int> naming = namingColumnOf(headings, rows);
    for (const SheetRow& row : rows) {
        root.children.push_back(rowNode(row, headings, naming, read));
    }
    return root;
}

/// The one that the most lines have, outside quotes. A decimal comma is on fewer than its
/// separator.
char separatorOf(std::string_view text)
{
    constexpr std::string_view choices = "\t;|,";
    std::map<char, std::size_t> lines;
    std::set<char> onLine;
    bool isQuoted = false;
    for (const char letter : text) {
        isQuoted = isQuoted != (letter == '"');
        if (!isQuoted && (letter == '\n' || letter == '\r')) {
            onLine.clear();
        } else if (!isQuoted && choices.find(letter) != choices.npos &&
                   onLine.insert(letter).second) {
            ++lines[letter];
        }
    }
    return *std::ranges::max_element(choices, {}, [&](char choice) { return lines[choice]; });
}

std::string withPoint(std::string text)
{
    std::ranges::replace(text, ',', '.');
    return text;
}

/// Only where the comma is no separator, and no cell has a decimal point.
char decimalMarkOf(const std::vector<SheetRow>& rows, char separator)
{
    bool hasComma = false;
    for (const SheetRow& row : rows) {
        for (const SheetCell& cell : row.cells) {
            if (cell.text.find_first_of(".,") != std::string::npos &&
                plainNode({}, withPoint(cell.text), 0).value) {
                if (cell.text.find('.') != std::string::npos) {
                    return '.';
                }
                hasComma = true;
            }
        }
    }
    return hasComma && separator != ',' ? ',' : '.';
}

/// By row and column, the cells of a worksheet that hold a number or a boolean of their own.
struct StoredCells {
    std::map<std::pair<int, int>, DataNode> values;
    bool hasFormulas = false;
};

pugi::xml_node childNamed(const pugi::xml_node& parent, std::string_view name)
{
    return parent.find_child([name](const pugi::xml_node& child) {
        const std::string_view own = child.name();
        return own.substr(own.find(':') + 1) == name;
    });
}

/// Of a reference such as "C7". The workbook's reader has checked it.
int columnIn(std::string_view reference)
{
    int column = 0;
    for (const char letter : reference.substr(0, 3)) {
        column = letter >= 'A' ? column * 26 + letter - 'A' + 1 : column;
    }
    return column - 1;
}

StoredCells storedCellsOf(std::string_view worksheet)
{
    const XmlText xml(worksheet);
    StoredCells stored;
    int row = 0;
    for (const pugi::xml_node& line : childNamed(xml.root(), "sheetData").children()) {
        row = line.attribute("r").as_int(row + 1);
        int column = -1;
        for (const pugi::xml_node& cell : line.children()) {
            column = cell.attribute("r") ? columnIn(cell.attribute("r").value()) : column + 1;
            const std::string_view type = cell.attribute("t").as_string("n");
            DataNode node = xml.nodeOf({}, childNamed(cell, "v").text().get());
            if (childNamed(cell, "f")) {
                stored.hasFormulas = true;
            } else if (node.value && (type == "n" || type == "b")) {
                node.value = type == "b" ? KnobValue(node.text != "0") : *node.value;
                stored.values[{row - 1, column}] = std::move(node);
            }
        }
    }
    return stored;
}

} // namespace

DataNode delimitedTree(std::string_view text, std::optional<char> separator, char& decimalMark)
{
    const bool namesSeparator = text.starts_with("sep=") && text.size() > 4;
    const char used = namesSeparator ? text[4] : separator ? *separator : separatorOf(text);
    std::vector<SheetRow> rows = splitCells(text, used);
    decimalMark = decimalMarkOf(rows, used);
    return tableTree(std::move(rows), [&](const SheetRow& /*row*/, const SheetCell& cell) {
        const std::size_t at = text.substr(cell.begin, cell.end - cell.begin).find(cell.text);
        return at == std::string_view::npos
                   ? DataNode()
                   : plainNode({}, decimalMark == ',' ? withPoint(cell.text) : cell.text,
                               cell.begin + at);
    });
}

void readWorkbookValues(DataFile& file)
{
    WorkbookReader book(file.bytes);
    for (std::size_t index = 0; index < book.worksheets().size(); ++index) {
        const std::string& name = book.worksheets()[index].name;
        std::vector<SheetRow> rows = book.rowsOf(index);
        const StoredCells stored = storedCellsOf(book.partOf(index).bytes);
        DataNode table =
            tableTree(std::move(rows), [&](const SheetRow& row, const SheetCell& cell) {
                const auto found = stored.values.find({row.index, cell.column});
                DataNode node = found == stored.values.end() || cell.kind == CellKind::Date
                                    ? DataNode()
                                    : found->second;
                node.cell = fmt::format("{}!{}{}", name, columnName(cell.column), row.index + 1);
                return node;
            });
        if (book.worksheets().size() > 1) {
            table.key = name;
            table = {.children = {std::move(table)}};
        }
        for (DataValue& value : valuesOf(table, RepeatedKeys::BothCount)) {
            value.worksheet = index;
            file.values.push_back(std::move(value));
        }
        if (stored.hasFormulas) {
            file.warnings.push_back(fmt::format(
                "{} has formulas. They are no knobs, and keep their saved results in every run.",
                inQuotes(name)));
        }
    }
}

} // namespace soundcheck
