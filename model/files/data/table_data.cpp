#include "model/base/text.h"
#include "model/files/data/xml_text.h"
#include "model/files/sheets/delimited_text.h"
#include "model/files/sheets/workbook.h"
#include "model/report/text/plain_text.h"

#include <QRegularExpression>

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

std::size_t differentTextsIn(const SheetRow& row)
{
    std::set<std::string_view> texts;
    std::ranges::transform(row.cells, std::inserter(texts, texts.end()), &SheetCell::text);
    return texts.size();
}

/// The row above the values that says most, since a title or a row of types says less. Null for a
/// bare list of values.
const SheetRow* headingsOf(Rows rows, const CellReader& read)
{
    const auto width = [](const SheetRow& row) { return row.cells.size(); };
    const std::size_t widest = width(*std::ranges::max_element(rows, {}, width));
    const auto first = std::ranges::find_if(rows, [&](const SheetRow& row) {
        return 2 * width(row) > widest && holdsValue(row, read);
    });
    const auto above = std::ranges::max_element(rows.begin(), first, {}, differentTextsIn);
    if (above != first && width(*above) > 1) {
        return &*above;
    }
    if (first == rows.end() || widest == 1) {
        return above != first ? &*above : nullptr;
    }
    // Headings may be numbers themselves, such as levels.
    return widest > 2 ? &*first : nullptr;
}

/// The column that names the rows: one headed so, or else the first if it has text or counts up.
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
    const auto numberOf = [column](const SheetRow& row) { return parseNumber(row.at(column)); };
    const bool countsUp =
        std::ranges::adjacent_find(rows, std::greater_equal(), numberOf) == rows.end();
    // One row of numbers under headings is a list of settings.
    return isText || (countsUp && rows.size() > 1) ? std::optional(column) : std::nullopt;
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
            field.text = cell.text;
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

/// A number with a unit or a thousands mark could not be changed as the game would read it.
void warnOfNearNumbers(const DataNode& table, std::vector<std::string>& warnings)
{
    static const QRegularExpression grouped(R"(^[-+]?\d[\d\s.,']*$)",
                                            QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression withUnit(R"(^[-+]?\d[\d.,]*\s\D+$)");
    std::vector<std::string> texts;
    for (const DataNode& row : table.children) {
        for (const DataNode& field : row.children) {
            const QString text =
                field.value || field.isDerived ? "" : QString::fromStdString(field.text);
            if (grouped.match(text).hasMatch() || withUnit.match(text).hasMatch()) {
                texts.push_back(
                    fmt::format("{} under {}", inQuotes(field.text), inQuotes(field.key)));
            }
        }
    }
    if (!texts.empty()) {
        warnings.push_back(fmt::format("{} that is no plain number gives no knob, such as {}. Save "
                                       "it as a number, with no unit or thousands mark.",
                                       texts.size() > 1 ? "Each cell" : "A cell", texts.front()));
    }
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

/// A point that is there already becomes a comma, so that 1.200 is not read as 1.2.
std::string withPoint(std::string text)
{
    std::ranges::transform(text, text.begin(), [](char letter) {
        return letter == ',' ? '.' : letter == '.' ? ',' : letter;
    });
    return text;
}

/// A comma only where it is no separator, and some cell's comma cannot be a thousands mark.
char decimalMarkOf(const std::vector<SheetRow>& rows, char separator)
{
    static const QRegularExpression fraction(R"(^[-+]?(?![1-9]\d{0,2},\d{3}%?$)\d*,\d+ ?%?$)");
    const auto isFraction = [](const SheetCell& cell) {
        return cell.text.find(',') != std::string::npos &&
               fraction.match(QString::fromStdString(cell.text)).hasMatch();
    };
    const auto hasFraction = [&](const SheetRow& row) {
        return std::ranges::any_of(row.cells, isFraction);
    };
    return separator != ',' && std::ranges::any_of(rows, hasFraction) ? ',' : '.';
}

/// By row and column, the cells of a worksheet that hold a number, a boolean or a formula.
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
                stored.values[{row - 1, column}] = {.isDerived = true};
            } else if (node.value && (type == "n" || type == "b")) {
                node.value = type == "b" ? KnobValue(node.text != "0") : *node.value;
                stored.values[{row - 1, column}] = std::move(node);
            }
        }
    }
    return stored;
}

} // namespace

void readDelimitedValues(DataFile& file, std::string_view text)
{
    const bool namesSeparator = text.starts_with("sep=") && text.size() > 4;
    const bool hasTabs =
        file.format == DataFormat::Tsv && text.find('\t') != std::string_view::npos;
    const char separator = namesSeparator ? text[4] : hasTabs ? '\t' : separatorOf(text);
    std::vector<SheetRow> rows = splitCells(text, separator);
    file.decimalMark = decimalMarkOf(rows, separator);
    const DataNode table =
        tableTree(std::move(rows), [&](const SheetRow& /*row*/, const SheetCell& cell) {
            const std::size_t at = text.substr(cell.begin, cell.end - cell.begin).find(cell.text);
            return at == std::string_view::npos
                       ? DataNode()
                       : plainNode({}, file.decimalMark == ',' ? withPoint(cell.text) : cell.text,
                                   cell.begin + at);
        });
    file.values = valuesOf(table, RepeatedKeys::BothCount);
    warnOfNearNumbers(table, file.warnings);
}

void readWorkbookValues(DataFile& file)
{
    WorkbookReader book(file.bytes);
    for (std::size_t index = 0; index < book.worksheets().size(); ++index) {
        const std::string& name = book.worksheets()[index].name;
        std::vector<SheetRow> rows = book.rowsOf(index);
        const StoredCells stored = storedCellsOf(book.partOf(index).bytes);
        const DataNode table =
            tableTree(std::move(rows), [&](const SheetRow& row, const SheetCell& cell) {
                const auto found = stored.values.find({row.index, cell.column});
                DataNode node = cell.kind == CellKind::Date    ? DataNode{.isDerived = true}
                                : found == stored.values.end() ? DataNode()
                                                               : found->second;
                node.cell = fmt::format("{}!{}{}", name, columnName(cell.column), row.index + 1);
                return node;
            });
        for (DataValue& value : valuesOf(table, RepeatedKeys::BothCount)) {
            value.worksheet = index;
            file.values.push_back(std::move(value));
        }
        warnOfNearNumbers(table, file.warnings);
        if (stored.hasFormulas) {
            file.warnings.push_back(fmt::format(
                "{} has formulas. They are no knobs, and keep their saved results in every run.",
                inQuotes(name)));
        }
    }
    // A worksheet's name joins its paths only if another has values too.
    if (!file.values.empty() && file.values.front().worksheet != file.values.back().worksheet) {
        for (DataValue& value : file.values) {
            const std::string& name = book.worksheets()[value.worksheet].name;
            value.path.insert(value.path.begin(), asIdPart(name));
            value.key = fmt::format("{}.{}", name, value.key);
        }
    }
}

} // namespace soundcheck
