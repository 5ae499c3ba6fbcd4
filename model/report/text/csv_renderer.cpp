#include "model/base/text.h"
#include "model/report/text/plain_text.h"
#include "model/report/text/table_shape.h"
#include "model/report/text/text_renderer.h"

#include <algorithm>

namespace soundcheck {
namespace {

/// Spreadsheets run such a field even when it is quoted, and some skip leading blanks first.
bool readsAsFormula(std::string_view text)
{
    const std::string_view start = trimmed(text).substr(0, 1);
    return start.find_first_of("=+-@") != std::string_view::npos;
}

std::string textField(std::string_view raw)
{
    std::string text = printable(raw);
    if (readsAsFormula(text) && !parseNumber(text)) {
        text.insert(0, "'");
    }
    // A semicolon separates fields in much of Europe.
    if (text.find_first_of(",;\"\n") == std::string::npos && trimmed(text) == text) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

std::string field(const Cell& cell)
{
    if (cell.number) {
        return exactNumber(*cell.number);
    }
    return isBlank(cell) ? std::string() : textField(cell.text);
}

std::string separated(const Table& table, std::string_view separator)
{
    std::vector<std::string> fields;
    fields.reserve(table.columns.size());
    for (const std::string& name : table.columns) {
        fields.push_back(textField(name));
    }
    std::string text = join(fields, separator) + '\n';
    for (const auto& row : table.rows) {
        for (std::size_t column = 0; column < fields.size(); ++column) {
            fields[column] = field(cellAt(row, column));
        }
        text += join(fields, separator) + '\n';
    }
    return text;
}

} // namespace

std::string renderCsv(const Table& table)
{
    return separated(table, ",");
}

std::string_view csvFileMark(std::string_view csv)
{
    return std::ranges::all_of(csv, [](unsigned char byte) { return byte < 0x80; }) ? "" : "\uFEFF";
}

std::string renderTabbed(const Table& table)
{
    return separated(table, "\t");
}

std::string renderCsv(const Report& report)
{
    return renderCsv(*sheetsOf(report).back());
}

} // namespace soundcheck
