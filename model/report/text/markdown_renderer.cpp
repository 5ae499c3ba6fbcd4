#include "model/base/text.h"
#include "model/report/text/plain_text.h"
#include "model/report/text/table_shape.h"
#include "model/report/text/text_renderer.h"

#include <algorithm>
#include <fmt/format.h>

namespace soundcheck {
namespace {

/// GitHub finds mentions, references and emoji after it has undone any backslashes, so only an
/// invisible character between the sign and the word stops them.
constexpr std::string_view wordJoiner = "&#8288;";

bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/// Whether the last character of `before`, followed by `after`, would make a link or an emoji.
bool startsReference(std::string_view before, std::string_view after)
{
    if (after.empty() || after.front() == ' ') {
        return false;
    }
    if (before.ends_with(':')) {
        const bool clock = before.size() > 1 && isDigit(before[before.size() - 2]);
        return !(clock && isDigit(after.front()));
    }
    const std::string ending = lowerCase(before.substr(before.size() < 3 ? 0 : before.size() - 3));
    return before.ends_with('@') || before.ends_with('#') ||
           (ending == "www" && after.front() == '.') || (ending == "gh-" && isDigit(after.front()));
}

/// For use inside a line.
std::string escaped(std::string_view raw)
{
    constexpr std::string_view markup = "\\`*_[]<>|~&#$";
    const std::string line = oneLine(raw);
    const std::string_view text = trimmed(line);
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (markup.find(text[at]) != std::string_view::npos) {
            result += '\\';
        }
        result += text[at];
        if (startsReference(text.substr(0, at + 1), text.substr(at + 1))) {
            result += wordJoiner;
        }
    }
    return result;
}

/// Where a line starts, a dash or "1." would also begin a list or a rule.
std::string escapedLine(std::string_view raw)
{
    std::string line = escaped(raw);
    const std::size_t digits = line.find_first_not_of("0123456789");
    const std::string rest = digits == std::string::npos ? "" : line.substr(digits, 2);
    const bool numbered = digits > 0 && (trimmed(rest) == "." || trimmed(rest) == ")");
    if (numbered || line.find_first_of("-+=") == 0) {
        line.insert(digits, "\\");
    }
    return line;
}

std::string markdownProse(std::string_view text)
{
    std::vector<std::string> lines = linesOf(trimmed(text));
    std::ranges::transform(lines, lines.begin(), escapedLine);
    return join(lines, "<br>");
}

std::string bold(std::string_view text)
{
    const std::string words = escaped(text);
    return words.empty() ? words : "**" + words + "**";
}

std::string tableLine(const std::vector<std::string>& cells)
{
    return "| " + join(cells, " | ") + " |";
}

struct BlockMarkdown {
    std::span<const std::string> pictures; ///< The links that are yet to be used.

    std::string picture(std::string_view title)
    {
        if (pictures.empty()) {
            return {};
        }
        const std::string& link = pictures.front();
        pictures = pictures.subspan(1);
        return fmt::format("![{}]({})", escaped(title), link);
    }

    std::string operator()(const Paragraph& paragraph) const
    {
        return markdownProse(paragraph.text);
    }
    std::string operator()(const Chart& chart) { return picture(chart.title); }
    std::string operator()(const MapPicture& maps)
    {
        const std::string link = picture(maps.caption);
        return link.empty() ? link : link + "\n\n" + markdownProse(maps.caption);
    }

    std::string operator()(const Bullets& bullets) const
    {
        std::vector<std::string> lines;
        lines.reserve(bullets.items.size());
        for (const std::string& item : bullets.items) {
            lines.push_back("- " + markdownProse(item));
        }
        return join(lines, "\n");
    }

    std::string operator()(const Command& command) const
    {
        std::string fence = "```";
        while (command.text.find(fence) != std::string::npos) {
            fence += '`';
        }
        return fence + "sh\n" + printable(command.text) + '\n' + fence;
    }

    std::string operator()(const Table& table) const
    {
        std::vector<std::string> cells(table.columns.size());
        std::ranges::transform(table.columns, cells.begin(), escaped);
        std::vector<std::string> lines{tableLine(cells)};
        std::ranges::transform(figureColumns(table), cells.begin(),
                               [](bool figures) { return figures ? "---:" : "---"; });
        lines.push_back(tableLine(cells));
        for (const auto& row : table.rows) {
            for (std::size_t column = 0; column < cells.size(); ++column) {
                const Cell& cell = cellAt(row, column);
                const bool standsOut = cell.tone == Tone::Changed || cell.tone == Tone::Heading;
                cells[column] = standsOut ? bold(cell.text) : escaped(cell.text);
            }
            lines.push_back(tableLine(cells));
        }
        return (table.title.empty() ? "" : bold(table.title) + "\n\n") + join(lines, "\n");
    }
};

std::string sectionMarkdown(const Section& section, BlockMarkdown& blockMarkdown)
{
    std::vector<std::string> parts;
    parts.reserve(section.blocks.size());
    for (const Block& block : section.blocks) {
        parts.push_back(std::visit(blockMarkdown, block));
    }
    std::erase(parts, "");
    if (!parts.empty() && !section.heading.empty()) {
        parts.insert(parts.begin(), "### " + escaped(section.heading));
    }
    return join(parts, "\n\n");
}

std::string findingMarkdown(std::string_view finding)
{
    const auto [verdict, smallPrint] = partsOfFinding(finding);
    return bold(verdict) + (smallPrint.empty() ? "" : "<br>" + markdownProse(smallPrint));
}

} // namespace

std::string renderMarkdown(const Report& report, std::span<const std::string> pictures)
{
    // A pull request has a title of its own, so headings start one level down.
    std::vector<std::string> parts{report.title.empty() ? "" : "## " + escaped(report.title)};
    for (const std::string& finding : report.findings) {
        parts.push_back(findingMarkdown(finding));
    }
    BlockMarkdown blockMarkdown{pictures};
    for (const Section& section : report.sections) {
        parts.push_back(sectionMarkdown(section, blockMarkdown));
    }
    std::erase(parts, "");
    return join(parts, "\n\n") + '\n';
}

} // namespace soundcheck
