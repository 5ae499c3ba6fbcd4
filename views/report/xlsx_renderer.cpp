#include "views/report/xlsx_renderer.h"

#include "model/base/text.h"
#include "model/report/text/plain_text.h"
#include "model/report/text/table_shape.h"
#include "views/report/zip_writer.h"
#include "views/svg/svg_canvas.h"

#include <QRegularExpression>

#include <fmt/compile.h>
#include <fmt/format.h>

#include <map>
#include <span>

namespace soundcheck {
namespace {

constexpr int longestSheetName = 31;
constexpr int longestCell = 32'000; // Excel holds 32,767 characters.
constexpr int wordsColumnWidth = 110;
constexpr int widestColumn = 60;
constexpr std::size_t rowsMeasured = 500;

using Rows = std::span<const std::vector<Cell>>;

constexpr std::string_view xmlOpening =
    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
constexpr std::string_view sheetSchema =
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view linkSchema =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A place among the cellXfs of `styles`.
enum class Style { Plain, Bold, Wrapped };

constexpr std::string_view styles =
    R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>)"
    R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
    R"(<fills count="2"><fill><patternFill patternType="none"/></fill>)"
    R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
    R"(<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>)"
    R"(<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)"
    R"(<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>)"
    R"(<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>)"
    R"(<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1">)"
    R"(<alignment wrapText="1"/></xf></cellXfs>)"
    R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

QString shortened(const QString& text, int length)
{
    if (text.size() <= length) {
        return text;
    }
    const int kept = text[length - 2].isHighSurrogate() ? length - 2 : length - 1;
    return text.left(kept) + "…";
}

std::string cellText(std::string_view raw)
{
    // Spreadsheets read _x0041_ as "A" unless its underscore is written in the same code.
    const QRegularExpression code("_(?=x[0-9A-Fa-f]{4}_)");
    QString text = QString::fromStdString(printable(raw));
    return shortened(text.replace(code, "_x005F_"), longestCell).toStdString();
}

std::vector<std::string> passagesOf(const Section& section)
{
    std::vector<std::string> passages;
    for (const Block& block : section.blocks) {
        if (const auto* paragraph = std::get_if<Paragraph>(&block)) {
            passages.push_back(paragraph->text);
        } else if (const auto* command = std::get_if<Command>(&block)) {
            passages.push_back(command->text);
        } else if (const auto* bullets = std::get_if<Bullets>(&block)) {
            passages.insert(passages.end(), bullets->items.begin(), bullets->items.end());
        }
    }
    return passages;
}

int columnWidth(const std::string& name, Rows rows, std::size_t column)
{
    constexpr int filterButton = 4;
    int width = std::max(displayWidth(name) + filterButton, 10);
    for (const auto& row : rows.first(std::min(rows.size(), rowsMeasured))) {
        width = std::max(width, displayWidth(cellAt(row, column).text) + 1);
    }
    return std::min(width, widestColumn);
}

/// "A" for the first, and "AA" for the 27th.
std::string columnName(std::size_t number)
{
    constexpr std::size_t letters = 26;
    std::string name;
    for (; number > 0; number = (number - 1) / letters) {
        name.insert(name.begin(), static_cast<char>('A' + (number - 1) % letters));
    }
    return name;
}

/// One sheet's XML. Its cells follow each other, so none needs to say where it is.
class Sheet {
public:
    Sheet(const std::vector<int>& widths, bool freezesHeadings)
        : m_xml(fmt::format(R"({}<worksheet xmlns="{}">)", xmlOpening, sheetSchema))
    {
        if (freezesHeadings) {
            m_xml +=
                R"(<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" )"
                R"(activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>)";
        }
        std::string columns;
        for (std::size_t column = 1; column <= widths.size(); ++column) {
            columns += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)",
                                   column, widths[column - 1] + 1);
        }
        m_xml += (columns.empty() ? "" : "<cols>" + columns + "</cols>") + "<sheetData>";
    }

    void beginRow()
    {
        m_xml += m_rows++ > 0 ? "</row>" : "";
        m_xml += fmt::format(FMT_COMPILE("<row r=\"{}\">"), m_rows);
    }

    void addText(const std::string& text, Style style)
    {
        // A table's words repeat from row to row.
        auto [cell, isNew] = m_textCells.try_emplace({text, style});
        if (isNew) {
            cell->second = fmt::format(
                R"(<c{} t="inlineStr"><is><t{}>{}</t></is></c>)",
                style == Style::Plain ? "" : fmt::format(R"( s="{}")", static_cast<int>(style)),
                trimmed(text) == text ? "" : R"( xml:space="preserve")",
                escapedMarkup(cellText(text)));
        }
        m_xml += cell->second;
    }

    void addCell(const Cell& cell)
    {
        if (cell.number) {
            std::array<char, 64> text{};
            m_xml.append(text.data(), fmt::format_to(text.data(), FMT_COMPILE("<c><v>{}</v></c>"),
                                                     *cell.number + 0.0));
        } else if (isBlank(cell)) {
            m_xml += "<c/>";
        } else {
            addText(cell.text, Style::Plain);
        }
    }

    void addLines(std::string_view text, Style style)
    {
        for (const std::string& line : linesOf(text)) {
            beginRow();
            addText(line, style);
        }
    }

    /// So many columns get a filter.
    std::string finish(std::size_t filtered)
    {
        m_xml += m_rows > 0 ? "</row></sheetData>" : "</sheetData>";
        if (filtered > 0) {
            m_xml += fmt::format(R"(<autoFilter ref="A1:{}{}"/>)", columnName(filtered), m_rows);
        }
        return std::move(m_xml += "</worksheet>");
    }

private:
    std::string m_xml;
    int m_rows = 0;
    std::map<std::pair<std::string, Style>, std::string> m_textCells;
};

std::string wordsSheet(const Report& report)
{
    Sheet sheet({wordsColumnWidth}, false);
    sheet.addLines(report.title, Style::Bold);
    for (const std::string& finding : report.findings) {
        sheet.addLines(finding, Style::Wrapped);
    }
    for (const Section& section : report.sections) {
        const std::vector<std::string> passages = passagesOf(section);
        if (!passages.empty()) {
            sheet.beginRow();
            sheet.addLines(section.heading, Style::Bold);
        }
        for (const std::string& passage : passages) {
            sheet.addLines(passage, Style::Wrapped);
        }
    }
    return sheet.finish(0);
}

std::string tableSheet(const Table& table, Rows rows)
{
    std::vector<int> widths;
    widths.reserve(table.columns.size());
    for (const std::string& name : table.columns) {
        widths.push_back(columnWidth(name, rows, widths.size()));
    }
    Sheet sheet(widths, true);
    sheet.beginRow();
    for (const std::string& name : table.columns) {
        sheet.addText(name, Style::Bold);
    }
    for (const std::vector<Cell>& row : rows) {
        sheet.beginRow();
        for (std::size_t column = 0; column < widths.size(); ++column) {
            sheet.addCell(cellAt(row, column));
        }
    }
    return sheet.finish(widths.size());
}

/// The sheets, and the parts that list them.
class Workbook {
public:
    void add(std::string_view title, std::string xml)
    {
        const std::size_t number = m_parts.size() + 1;
        const std::string path = fmt::format("worksheets/sheet{}.xml", number);
        m_sheets += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)",
                                freeName(title).toStdString(), number);
        addPart(path, "worksheet", std::move(xml));
    }

    std::string finish()
    {
        addPart("styles.xml", "styles",
                fmt::format(R"({}<styleSheet xmlns="{}">{}</styleSheet>)", xmlOpening, sheetSchema,
                            styles));
        const std::string types = fmt::format(
            R"({}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
            R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
            R"(<Default Extension="xml" ContentType="application/xml"/>{}{}</Types>)",
            xmlOpening, typeOf("workbook.xml", "sheet.main"), m_types);
        const std::string book = fmt::format(
            R"({}<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/></bookViews><sheets>{}</sheets></workbook>)",
            xmlOpening, sheetSchema, linkSchema, m_sheets);
        m_parts.insert(m_parts.begin(),
                       {{"[Content_Types].xml", types},
                        {"_rels/.rels", linksPart(linkTo("xl/workbook.xml", "officeDocument", 1))},
                        {"xl/_rels/workbook.xml.rels", linksPart(m_links)},
                        {"xl/workbook.xml", book}});
        return zipped(m_parts);
    }

private:
    static std::string typeOf(std::string_view path, std::string_view kind)
    {
        return fmt::format(
            R"(<Override PartName="/xl/{}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
            path, kind);
    }

    static std::string linkTo(std::string_view path, std::string_view kind, std::size_t number)
    {
        return fmt::format(R"(<Relationship Id="rId{}" Type="{}/{}" Target="{}"/>)", number,
                           linkSchema, kind, path);
    }

    static std::string linksPart(std::string_view links)
    {
        return fmt::format(
            R"({}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>)",
            xmlOpening, links);
    }

    void addPart(const std::string& path, std::string_view kind, std::string xml)
    {
        m_parts.push_back({"xl/" + path, std::move(xml)});
        m_types += typeOf(path, kind);
        m_links += linkTo(path, kind, m_parts.size());
    }

    QString freeName(std::string_view title)
    {
        static const QRegularExpression forbidden(R"([\[\]:*?/\\'"&<>])");
        QString stem = QString::fromStdString(oneLine(title)).replace(forbidden, " ").simplified();
        if (stem.isEmpty()) {
            stem = "Table";
        }
        QString name = shortened(stem, longestSheetName);
        for (int copy = 2; m_names.contains(name, Qt::CaseInsensitive); ++copy) {
            const QString suffix = QString(" (%1)").arg(copy);
            name = shortened(stem, longestSheetName - static_cast<int>(suffix.size())) + suffix;
        }
        m_names.push_back(name);
        return name;
    }

    std::vector<ZipEntry> m_parts;
    std::string m_sheets;
    std::string m_types;
    std::string m_links;
    QStringList m_names{"History"}; // Excel keeps this one for itself.
};

} // namespace

std::string renderXlsx(const Report& report, std::size_t rowsPerSheet)
{
    const std::vector<const Table*> tables = sheetsOf(report);
    Workbook book;
    book.add("Findings", wordsSheet(report));
    for (const Table* table : tables) {
        Rows rest = table->rows;
        do {
            const std::size_t count = std::min(rest.size(), rowsPerSheet);
            book.add(table->title, tableSheet(*table, rest.first(count)));
            rest = rest.subspan(count);
        } while (!rest.empty());
    }
    return book.finish();
}

} // namespace soundcheck
