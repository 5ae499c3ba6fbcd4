#include "model/report/text/text_renderer.h"

#include "model/base/text.h"
#include "model/report/text/plain_text.h"
#include "model/report/text/table_shape.h"

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int proseWidth = 100;
constexpr std::string_view columnGap = "  ";

using TextRow = std::vector<std::string>;

std::string withoutTrailingSpaces(std::string line)
{
    line.erase(line.find_last_not_of(' ') + 1);
    return line;
}

std::string underlined(std::string_view heading, char rule)
{
    const std::string line = oneLine(heading);
    return line + '\n' + std::string(std::min(displayWidth(line), proseWidth), rule) + '\n';
}

/// Wrapped, with later lines hanging under the first word.
std::string prose(std::string_view text, std::string_view marker = {})
{
    std::string result;
    std::string indent(marker);
    for (const std::string& line : wrapped(text, proseWidth - displayWidth(marker))) {
        result += withoutTrailingSpaces(indent + line) + '\n';
        indent.assign(marker.size(), ' ');
    }
    return result;
}

std::string alignedLine(const TextRow& row, const std::vector<int>& widths,
                        const std::vector<bool>& flushRight)
{
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
        const std::string padding(widths[column] - displayWidth(row[column]), ' ');
        line += flushRight[column] ? padding + row[column] : row[column] + padding;
        line += columnGap;
    }
    return withoutTrailingSpaces(std::move(line)) + '\n';
}

struct BlockText {
    std::string operator()(const Paragraph& paragraph) const { return prose(paragraph.text); }
    std::string operator()(const Table& table) const { return renderText(table); }
    std::string operator()(const Chart&) const { return {}; }
    std::string operator()(const MapPicture&) const { return {}; }
    // Not indented: a here-document would not end.
    std::string operator()(const Command& command) const { return printable(command.text) + '\n'; }

    std::string operator()(const Bullets& bullets) const
    {
        std::string text;
        for (const std::string& item : bullets.items) {
            text += prose(item, "- ");
        }
        return text;
    }
};

std::string sectionText(const Section& section)
{
    std::vector<std::string> parts;
    parts.reserve(section.blocks.size());
    for (const Block& block : section.blocks) {
        parts.push_back(std::visit(BlockText{}, block));
    }
    std::erase(parts, "");
    if (parts.empty() || section.heading.empty()) {
        return join(parts, "\n");
    }
    return underlined(section.heading, '-') + join(parts, "\n");
}

} // namespace

std::string renderText(const Table& table)
{
    const std::size_t columnCount = table.columns.size();
    std::vector<TextRow> rows(table.rows.size() + 1);
    std::vector<int> widths(columnCount);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < columnCount; ++column) {
            rows[row].push_back(oneLine(row == 0 ? table.columns[column]
                                                 : cellAt(table.rows[row - 1], column).text));
            widths[column] = std::max(widths[column], displayWidth(rows[row].back()));
        }
    }
    TextRow rule;
    for (const int width : widths) {
        rule.emplace_back(width, '-');
    }
    rows.insert(rows.begin() + 1, rule);

    const std::vector<bool> flushRight = figureColumns(table);
    std::string text = table.title.empty() ? "" : oneLine(table.title) + '\n';
    for (const TextRow& row : rows) {
        text += alignedLine(row, widths, flushRight);
    }
    return text;
}

std::string renderText(const Report& report)
{
    std::vector<std::string> parts;
    if (!report.title.empty()) {
        parts.push_back(underlined(report.title, '='));
    }
    for (const std::string& finding : report.findings) {
        parts.push_back(prose(finding));
    }
    for (const Section& section : report.sections) {
        parts.push_back(sectionText(section));
    }
    std::erase(parts, "");
    return join(parts, "\n");
}

} // namespace soundcheck
