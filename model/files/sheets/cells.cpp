#include "model/files/sheets/cells.h"

#include <QString>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace soundcheck {

const SheetCell* SheetRow::find(int column) const
{
    const auto found = std::ranges::lower_bound(cells, column, {}, &SheetCell::column);
    return found != cells.end() && found->column == column ? &*found : nullptr;
}

std::string_view SheetRow::at(int column) const
{
    const SheetCell* cell = find(column);
    return cell != nullptr ? std::string_view(cell->text) : "";
}

std::vector<SheetRow> transposed(const std::vector<SheetRow>& rows)
{
    std::map<int, std::vector<SheetCell>> columns;
    for (const SheetRow& row : rows) {
        for (const SheetCell& cell : row.cells) {
            columns[cell.column].push_back({row.index, cell.text, cell.kind, cell.hidden});
        }
    }
    std::vector<SheetRow> result;
    result.reserve(columns.size());
    for (auto& [index, cells] : columns) {
        result.push_back({index, std::move(cells)});
    }
    return result;
}

std::string tidiedCell(std::string_view text)
{
    return QString::fromUtf8(QByteArrayView(text)).remove(u'\u200B').trimmed().toStdString();
}

std::string spreadsheetNumber(double value)
{
    return fmt::format("{:.15g}", value);
}

std::string columnName(int column)
{
    constexpr int letters = 26;
    std::string name;
    for (int rest = column; rest >= 0; rest = rest / letters - 1) {
        name.insert(name.begin(), static_cast<char>('A' + rest % letters));
    }
    return name;
}

std::string cellName(int row, int column)
{
    return fmt::format("cell {}{}", columnName(column), row + 1);
}

} // namespace soundcheck
