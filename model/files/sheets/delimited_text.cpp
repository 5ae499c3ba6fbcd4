#include "model/files/sheets/delimited_text.h"

#include "model/base/error.h"
#include "model/files/text_encoding.h"

#include <QString>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// Appends what is inside the quotes that open at `at`, and returns the place after them.
std::size_t readQuoted(std::string_view text, std::size_t at, std::string& cell)
{
    const std::size_t opening = at;
    while (true) {
        const std::size_t quote = text.find('"', at + 1);
        if (quote == std::string_view::npos) {
            throw InputError(fmt::format("{}: this quote is never closed. Close it, or remove it.",
                                         placeInText(text, opening)));
        }
        cell += text.substr(at + 1, quote - at - 1);
        at = quote + 1;
        if (text.substr(at, 1) != "\"") {
            return at;
        }
        cell += '"';
    }
}

/// Qt trims no-break spaces too. An apostrophe keeps a spreadsheet from reading a formula.
std::string tidied(const std::string& cell)
{
    QString text = QString::fromStdString(cell).remove(u'\u200B').trimmed();
    if (text.size() > 1 && text.front() == '\'' && QStringView(u"=+-@").contains(text[1])) {
        text.remove(0, 1);
    }
    return text.toStdString();
}

} // namespace

std::string_view SheetRow::at(int column) const
{
    const auto found = std::ranges::lower_bound(cells, column, {}, &SheetCell::column);
    return found != cells.end() && found->column == column ? std::string_view(found->text) : "";
}

std::vector<SheetRow> splitCells(std::string_view text, char separator)
{
    const std::string cellEnds{separator, '\r', '\n'};
    std::vector<SheetRow> rows;
    int row = 0;
    int column = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::string cell;
        at = std::min(text.find_first_not_of(' ', at), text.size());
        if (text.substr(at, 1) == "\"") {
            at = readQuoted(text, at, cell);
        }
        const std::size_t end = std::min(text.find_first_of(cellEnds, at), text.size());
        cell += text.substr(at, end - at);
        if (cell = tidied(cell); !cell.empty()) {
            if (rows.empty() || rows.back().index != row) {
                rows.push_back({row});
            }
            rows.back().cells.push_back({column, std::move(cell)});
        }
        at = end;
        if (at < text.size() && endsLine(text, at)) {
            ++row;
            column = 0;
        } else {
            ++column;
        }
    }
    return rows;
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
