#include "views/report/html_renderer.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/report/text/plain_text.h"
#include "model/report/text/table_shape.h"
#include "views/report/figures.h"
#include "views/svg/svg_canvas.h"

#include <QRect>

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr int deskWidth = 860;
constexpr int phoneWidth = 360;
/// A longer cell is prose, and may wrap.
constexpr int longestUnbrokenCell = 28;

constexpr std::string_view page = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
<p class="brand">Soundcheck report</p>
<h1>{title}</h1>
{body}</main>
</body>
</html>
)";

std::string element(std::string_view tag, std::string_view text, std::string_view attributes = {})
{
    return fmt::format("<{0}{1}>{2}</{0}>", tag, attributes, escapedMarkup(text));
}

std::string cellClass(const Cell& cell, bool figures)
{
    constexpr std::array tones{"", "good", "bad", "doubtful", "changed", "heading"};
    const char* shape = displayWidth(cell.text) > longestUnbrokenCell ? "prose"
                        : figures                                     ? "figure"
                                                                      : "";
    const std::string names(
        trimmed(fmt::format("{} {}", shape, tones.at(static_cast<std::size_t>(cell.tone)))));
    return names.empty() ? "" : fmt::format(R"( class="{}")", names);
}

std::string tableHtml(const Table& table)
{
    const std::vector<bool> figures = figureColumns(table);
    std::string html = table.title.empty() ? "" : element("h3", table.title);
    html += fmt::format(R"(<div class="table" tabindex="0" role="region" aria-label="{}">)",
                        table.title.empty() ? "Table" : escapedMarkup(oneLine(table.title)));
    html += "<table>\n<thead><tr>";
    for (std::size_t column = 0; column < figures.size(); ++column) {
        html += element("th", table.columns[column], figures[column] ? R"( class="figure")" : "");
    }
    html += "</tr></thead>\n<tbody>\n";
    for (const auto& row : table.rows) {
        html += "<tr>";
        for (std::size_t column = 0; column < figures.size(); ++column) {
            const Cell& cell = cellAt(row, column);
            html += element("td", cell.text, cellClass(cell, figures[column]));
        }
        html += "</tr>\n";
    }
    return html + "</tbody></table></div>";
}

class BlockHtml {
public:
    explicit BlockHtml(const std::vector<std::string>& drawings) : m_drawings(drawings) {}

    std::string operator()(const Paragraph& paragraph) { return element("p", paragraph.text); }
    std::string operator()(const Table& table) { return tableHtml(table); }
    std::string operator()(const Chart&) { return nextFigure({}); }
    std::string operator()(const MapPicture& picture) { return nextFigure(picture.caption); }

    std::string operator()(const Command& command)
    {
        return R"(<pre tabindex="0">)" + element("code", command.text) + "</pre>";
    }

    std::string operator()(const Bullets& bullets)
    {
        std::string html = "<ul>\n";
        for (const std::string& item : bullets.items) {
            html += element("li", item) + '\n';
        }
        return html + "</ul>";
    }

private:
    std::string nextFigure(std::string_view caption)
    {
        return "<figure>\n" + m_drawings.at(m_next++) +
               (caption.empty() ? "" : element("figcaption", caption)) + "</figure>";
    }

    const std::vector<std::string>& m_drawings;
    std::size_t m_next = 0;
};

std::string findingsHtml(const Report& report)
{
    std::string html;
    for (const std::string& finding : report.findings) {
        const auto [verdict, smallPrint] = partsOfFinding(finding);
        html += R"(<div class="finding">)" + element("p", verdict, R"( class="verdict")") +
                (smallPrint.empty() ? "" : element("p", smallPrint)) + "</div>\n";
    }
    return html;
}

} // namespace

std::string drawHtmlFigure(const Block& figure, std::size_t number, Screen screen)
{
    const std::string_view name = screen == Screen::Desk ? "desk" : "phone";
    const int width = screen == Screen::Desk ? deskWidth : phoneWidth;
    const QRect area(0, 0, width, figureHeight(figure, width));
    const std::string svg =
        drawSvg({area.size(), figureTitle(figure), fmt::format("{}{}", name, number)},
                [&](QPainter& painter) { paintFigure(painter, area, figure, Theme::light()); });
    return fmt::format("<div class=\"{}\">{}</div>\n", name, svg);
}

std::string renderHtml(const Report& report, const std::vector<std::string>& drawings)
{
    std::string body = findingsHtml(report);
    BlockHtml blockHtml(drawings);
    for (const Section& section : report.sections) {
        if (section.blocks.empty()) {
            continue;
        }
        body += "<section>\n";
        body += section.heading.empty() ? "" : element("h2", section.heading) + '\n';
        for (const Block& block : section.blocks) {
            body += std::visit(blockHtml, block) + '\n';
        }
        body += "</section>\n";
    }
    const std::string style = readFile(":/resources/report/report.css", limits::mebibyte);
    return fmt::format(page, fmt::arg("title", escapedMarkup(oneLine(report.title))),
                       fmt::arg("style", style), fmt::arg("body", body));
}

} // namespace soundcheck
