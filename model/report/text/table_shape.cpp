#include "model/report/text/table_shape.h"

#include "model/base/error.h"

namespace soundcheck {
namespace {

/// Intervals such as "−1.2 to +3.4" hold no one number, but read as figures.
bool isFigure(const Cell& cell)
{
    std::string_view text = cell.text;
    for (const std::string_view sign : {"+", "-", "−", "± ", "× "}) {
        if (text.starts_with(sign)) {
            text.remove_prefix(sign.size());
        }
    }
    return cell.number || (!text.empty() && text.front() >= '0' && text.front() <= '9');
}

} // namespace

const Cell& cellAt(const std::vector<Cell>& row, std::size_t column)
{
    static const Cell empty;
    return column < row.size() ? row[column] : empty;
}

bool isBlank(const Cell& cell)
{
    return !cell.number && (cell.text.empty() || cell.text == "–");
}

std::vector<bool> figureColumns(const Table& table)
{
    std::vector<bool> figures;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::ptrdiff_t lead = 0;
        for (const auto& row : table.rows) {
            if (const Cell& cell = cellAt(row, column); !isBlank(cell)) {
                lead += isFigure(cell) ? 1 : -1;
            }
        }
        // The first column names the rows, even when it does so with numbers.
        figures.push_back(column > 0 && lead > 0);
    }
    return figures;
}

std::vector<const Table*> sheetsOf(const Report& report)
{
    std::vector<const Table*> tables;
    tables.reserve(report.sheets.size());
    for (const Table& sheet : report.sheets) {
        tables.push_back(&sheet);
    }
    if (!tables.empty()) {
        return tables;
    }
    for (const Section& section : report.sections) {
        for (const Block& block : section.blocks) {
            if (const auto* table = std::get_if<Table>(&block)) {
                tables.push_back(table);
            }
        }
    }
    if (tables.empty()) {
        throw InputError("This report has no table to put in a spreadsheet. Write it as .html, "
                         ".pdf or .md.");
    }
    return tables;
}

} // namespace soundcheck
