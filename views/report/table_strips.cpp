#include "views/report/table_strips.h"

#include "model/report/text/table_shape.h"
#include "views/report/column_widths.h"
#include "views/report/figures.h"

namespace soundcheck {
namespace {

constexpr int largestType = 11;
constexpr int smallestType = 9;
constexpr double sidePadding = 5;
constexpr double rowPadding = 3;
constexpr double spaceBetweenParts = 14;

struct Column {
    std::size_t index = 0;
    double width = 0;
    double inset = 0; ///< Spare width before its text.
    bool flushRight = false;
};

using Part = std::vector<Column>;

std::vector<ColumnNeed> needsAt(const Table& table, int pixels)
{
    return columnNeeds(table, reportFont(pixels), 2 * sidePadding + 1);
}

std::vector<Part> partsOf(const Table& table, const std::vector<ColumnNeed>& needs)
{
    const std::vector<bool> figures = figureColumns(table);
    std::vector<Part> parts;
    std::size_t next = 1;
    do {
        Part part{Column()};
        std::vector<ColumnNeed> taken{needs.front()};
        while (next < needs.size() && leastWidth(taken) + needs[next].least <= pageTextWidth) {
            part.push_back({.index = next, .flushRight = figures[next]});
            taken.push_back(needs[next++]);
        }
        const std::vector<double> widths = shareWidth(taken, pageTextWidth);
        for (std::size_t column = 0; column < part.size(); ++column) {
            part[column].width = widths[column];
            // Words would crowd the figures that are set flush against them.
            if (column > 0 && part[column - 1].flushRight) {
                part[column].inset = std::clamp(widths[column] - taken[column].most, 0.0, 16.0);
            }
        }
        parts.push_back(std::move(part));
    } while (next < needs.size());
    return parts;
}

/// A strip for each line, so that even a row taller than a page is not cut through its letters.
Strips rowStrips(const std::vector<Cell>& row, const Part& part, const TextStyle& style,
                 const QColor& rule)
{
    const Strip blank{.height = style.lineHeight, .keepWithNext = true};
    Strips strips{blank};
    double left = 0;
    std::vector<Strip::Fill> washes;
    for (const Column& column : part) {
        const Tone tone = cellAt(row, column.index).tone;
        TextStyle inked = style;
        if (tone != Tone::Plain) {
            inked.colour = Theme::light().ink(tone);
            inked.font.setWeight(tone == Tone::Changed || tone == Tone::Heading ? QFont::Medium
                                                                                : QFont::Normal);
        }
        if (const QColor wash = Theme::light().wash(tone); wash.alpha() > 0) {
            washes.push_back({QRectF(left + 1, -rowPadding + 1, column.width - 2,
                                     style.lineHeight + 2 * rowPadding - 2),
                              wash});
        }
        const double room = column.width - 2 * sidePadding;
        const QStringList lines = brokenLines(cellAt(row, column.index).text, style.font, room);
        strips.resize(std::max<std::size_t>(strips.size(), lines.size()), blank);
        for (int line = 0; line < lines.size(); ++line) {
            const double indent =
                column.flushRight ? room - lineWidth(lines[line], style.font) : column.inset;
            strips[line].texts.push_back({left + sidePadding + indent, lines[line], inked});
        }
        left += column.width;
    }
    strips.front().spaceAbove = rowPadding;
    strips.front().fills = std::move(washes);
    Strip& last = strips.back();
    last.height += rowPadding;
    last.keepWithNext = false;
    last.fills.push_back({QRectF(0, last.height - 0.4, pageTextWidth, 0.8), rule});
    return strips;
}

Strips partStrips(const Table& table, const Part& part, int pixels)
{
    const Theme& theme = Theme::light();
    const TextStyle body{reportFont(pixels), theme.text, pixels * 1.35};
    const TextStyle header{reportFont(pixels, QFont::Medium), theme.mutedText, body.lineHeight};
    Strips strips =
        rowStrips({table.columns.begin(), table.columns.end()}, part, header, theme.mutedText);
    strips.back().keepWithNext = !table.rows.empty();
    const auto runningHead = std::make_shared<const Strips>(strips);
    for (const auto& row : table.rows) {
        for (Strip& strip : rowStrips(row, part, body, theme.grid)) {
            strip.runningHead = runningHead;
            strips.push_back(std::move(strip));
        }
    }
    holdTogether(strips);
    return strips;
}

} // namespace

Strips tableStrips(const Table& table)
{
    if (table.columns.empty()) {
        return {};
    }
    int pixels = largestType;
    std::vector<ColumnNeed> needs = needsAt(table, pixels);
    while (pixels > smallestType && leastWidth(needs) > pageTextWidth) {
        needs = needsAt(table, --pixels);
    }
    Strips strips;
    for (const Part& part : partsOf(table, needs)) {
        Strips more = partStrips(table, part, pixels);
        more.front().spaceAbove += strips.empty() ? 0 : spaceBetweenParts;
        std::ranges::move(more, std::back_inserter(strips));
    }
    return strips;
}

} // namespace soundcheck
