#include "views/report/report_strips.h"

#include "model/report/text/plain_text.h"
#include "views/report/figures.h"
#include "views/report/table_strips.h"

#include <QPicture>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr double blockSpace = 10;
constexpr double sectionSpace = 24;
constexpr double bulletIndent = 14;
constexpr double boxInset = 12;
constexpr double boxPadding = 8;
/// A paragraph of so few lines introduces what follows, and stays with it.
constexpr std::size_t longestLeadIn = 3;

TextStyle textStyle(int pixels, QFont::Weight weight = QFont::Normal)
{
    return {reportFont(pixels, weight), Theme::light().text, pixels * 1.45};
}

TextStyle mutedStyle(int pixels)
{
    TextStyle style = textStyle(pixels);
    style.colour = Theme::light().mutedText;
    return style;
}

/// Small enough that no line wraps, since a wrapped command would not paste back.
TextStyle commandStyle(std::string_view command)
{
    const std::size_t lineCount = linesOf(command).size();
    TextStyle style = textStyle(10);
    style.font.setFamilies({"DejaVu Sans Mono", "monospace"});
    while (style.font.pixelSize() > 6 &&
           std::cmp_greater(brokenLines(command, style.font, pageTextWidth - 2 * boxInset).size(),
                            lineCount)) {
        style.font.setPixelSize(style.font.pixelSize() - 1);
    }
    return style;
}

void append(Strips& strips, Strips more, double spaceAbove = 0)
{
    if (!more.empty()) {
        more.front().spaceAbove += spaceAbove;
        std::ranges::move(more, std::back_inserter(strips));
    }
}

Strips prose(std::string_view text, const TextStyle& style, double inset = 0)
{
    Strips strips;
    if (text.empty()) {
        return strips;
    }
    for (const QString& line : brokenLines(text, style.font, pageTextWidth - 2 * inset)) {
        strips.push_back({.height = style.lineHeight, .texts = {{inset, line, style}}});
    }
    holdTogether(strips);
    return strips;
}

Strips keptWithNext(Strips strips)
{
    for (Strip& strip : strips) {
        strip.keepWithNext = true;
    }
    return strips;
}

Strips boxed(Strips lines, const QColor& edge)
{
    lines.insert(lines.begin(), {.height = boxPadding});
    lines.push_back({.height = boxPadding});
    for (Strip& strip : lines) {
        // Overlapping the strip above hides the seam that viewers would show.
        const QRectF area(0, -1, pageTextWidth, strip.height + 1);
        strip.fills = {{area, Theme::light().field}, {QRectF(0, -1, 2.5, area.height()), edge}};
    }
    holdTogether(lines);
    return lines;
}

Strips findingStrips(std::string_view finding)
{
    const auto [verdict, smallPrint] = partsOfFinding(finding);
    Strips lines = prose(verdict, textStyle(14, QFont::DemiBold), boxInset);
    append(lines, prose(smallPrint, mutedStyle(11), boxInset));
    return boxed(std::move(lines), Theme::light().accent);
}

Strips headingStrips(std::string_view heading)
{
    Strips strips = keptWithNext(prose(heading, textStyle(16, QFont::DemiBold)));
    if (!strips.empty()) {
        Strip& last = strips.back();
        last.height += 4;
        last.fills = {{QRectF(0, last.height - 1, pageTextWidth, 0.8), Theme::light().border}};
    }
    return strips;
}

class BlockStrips {
public:
    explicit BlockStrips(const std::vector<QPicture>& drawings) : m_drawings(drawings) {}

    Strips operator()(const Paragraph& paragraph) { return prose(paragraph.text, textStyle(12)); }
    Strips operator()(const Chart&) { return nextFigure({}); }
    Strips operator()(const MapPicture& picture) { return nextFigure(picture.caption); }

    Strips operator()(const Command& command)
    {
        return boxed(prose(command.text, commandStyle(command.text), boxInset),
                     Theme::light().border);
    }

    Strips operator()(const Bullets& bullets)
    {
        Strips strips;
        for (const std::string& item : bullets.items) {
            Strips lines = prose(item, textStyle(12), bulletIndent);
            if (!lines.empty()) {
                auto& texts = lines.front().texts;
                texts.insert(texts.begin(), {2, "•", mutedStyle(12)});
            }
            append(strips, std::move(lines), strips.empty() ? 0 : 3);
        }
        return strips;
    }

    Strips operator()(const Table& table)
    {
        Strips strips = keptWithNext(prose(table.title, textStyle(12, QFont::DemiBold)));
        append(strips, tableStrips(table));
        return strips;
    }

private:
    Strips nextFigure(std::string_view caption)
    {
        const QPicture& drawing = m_drawings.at(m_next++);
        Strips strips{{.height = static_cast<double>(drawing.boundingRect().height()),
                       .keepWithNext = !caption.empty(),
                       .picture = &drawing}};
        append(strips, prose(caption, mutedStyle(11)), 4);
        return strips;
    }

    const std::vector<QPicture>& m_drawings;
    std::size_t m_next = 0;
};

Strips sectionStrips(const Section& section, BlockStrips& blockStrips)
{
    Strips strips = headingStrips(section.heading);
    for (const Block& block : section.blocks) {
        Strips more = std::visit(blockStrips, block);
        const bool leadIn = std::holds_alternative<Paragraph>(block) &&
                            more.size() <= longestLeadIn && &block != &section.blocks.back();
        append(strips, leadIn ? keptWithNext(std::move(more)) : std::move(more), blockSpace);
    }
    return strips;
}

} // namespace

Strips reportStrips(const Report& report, const std::vector<QPicture>& drawings)
{
    Strips strips = prose("Soundcheck report", mutedStyle(11));
    append(strips, prose(oneLine(report.title), textStyle(22, QFont::DemiBold)));
    for (const std::string& finding : report.findings) {
        append(strips, findingStrips(finding), blockSpace);
    }
    BlockStrips blockStrips(drawings);
    for (const Section& section : report.sections) {
        if (!section.blocks.empty()) {
            append(strips, sectionStrips(section, blockStrips), sectionSpace);
        }
    }
    return strips;
}

} // namespace soundcheck
