#include "model/files/sheets/delimited_text.h"

#include "model/base/error.h"
#include "model/files/text/text_encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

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

/// An apostrophe keeps a spreadsheet from reading a formula, and ="…" from changing the text.
std::string unguarded(std::string text)
{
    if (text.size() > 1 && text[0] == '\'' && std::strchr("=+-@", text[1]) != nullptr) {
        return text.substr(1);
    }
    if (text.starts_with("=\"") && text.find('"', 2) == text.size() - 1) {
        return text.substr(2, text.size() - 3);
    }
    return text;
}

} // namespace

std::vector<SheetRow> splitCells(std::string_view text, char separator)
{
    const std::string cellEnds{separator, '\r', '\n'};
    std::vector<SheetRow> rows;
    int row = 0;
    int column = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::string cell;
        at = std::min(text.find_first_not_of(' ', at), text.size());
        const std::size_t begin = at;
        if (text.substr(at, 1) == "\"") {
            at = readQuoted(text, at, cell);
        }
        const std::size_t end = std::min(text.find_first_of(cellEnds, at), text.size());
        cell += text.substr(at, end - at);
        if (cell = unguarded(tidiedCell(cell)); !cell.empty()) {
            if (rows.empty() || rows.back().index != row) {
                rows.push_back({row});
            }
            rows.back().cells.push_back(
                {.column = column, .text = std::move(cell), .begin = begin, .end = end});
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

} // namespace soundcheck
