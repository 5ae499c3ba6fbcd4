#include "views/report/report_writer.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/report/text/text_renderer.h"
#include "views/report/figures.h"
#include "views/report/html_renderer.h"
#include "views/report/pdf_renderer.h"
#include "views/report/xlsx_renderer.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <array>

namespace soundcheck {
namespace {

constexpr auto formats = std::to_array<ReportFormatInfo>({
    {ReportFormat::Html, "html", "Web page", true, false},
    {ReportFormat::Pdf, "pdf", "PDF document", true, false},
    {ReportFormat::Markdown, "md", "Markdown", false, false},
    {ReportFormat::Xlsx, "xlsx", "Excel workbook", false, true},
    {ReportFormat::Csv, "csv", "CSV table", false, true},
});

const ReportFormatInfo& formatOf(const std::string& extension)
{
    std::vector<std::string> known;
    for (const ReportFormatInfo& info : formats) {
        if (equalIgnoringCase(info.extension, extension)) {
            return info;
        }
        known.push_back(fmt::format(".{}", info.extension));
    }
    const std::string fault = extension.empty()
                                  ? "the name has no extension to give the report's format"
                                  : inQuotes("." + extension) + " is not a report format";
    throw InputError(fmt::format("{}. End the name in {}.", fault, listInWords(known, "or")));
}

} // namespace

std::span<const ReportFormatInfo> reportFormats()
{
    return formats;
}

const ReportFormatInfo& checkReportPath(const std::string& path)
{
    checkWritable({path});
    try {
        const QFileInfo file(QString::fromStdString(path));
        return formatOf(file.suffix().toStdString());
    } catch (const InputError& error) {
        throw error.at(path);
    }
}

void writeReport(const Report& report, const std::string& path)
{
    ReportWriter writer(report, path);
    while (writer.drawNext()) {
    }
    writer.write(report);
}

ReportWriter::ReportWriter(const Report& report, std::string path)
    : m_path(std::move(path)),
      m_format(checkReportPath(m_path).format),
      m_figures(figuresOf(report))
{
}

bool ReportWriter::drawNext()
{
    if (m_format == ReportFormat::Pdf && m_drawn < m_figures.size()) {
        m_pdfFigures.push_back(drawPdfFigure(*m_figures[m_drawn++]));
        return true;
    }
    if (m_format == ReportFormat::Html && m_drawn < 2 * m_figures.size()) {
        const std::size_t figure = m_drawn / 2;
        const Screen screen = m_drawn++ % 2 == 0 ? Screen::Desk : Screen::Phone;
        m_htmlFigures.resize(figure + 1);
        m_htmlFigures[figure] += drawHtmlFigure(*m_figures[figure], figure, screen);
        return true;
    }
    return false;
}

void ReportWriter::write(const Report& report) const
{
    std::string bytes;
    try {
        bytes = bytesOf(report);
    } catch (const InputError& error) {
        throw error.at(m_path);
    }
    writeFile({m_path}, bytes);
}

std::string ReportWriter::bytesOf(const Report& report) const
{
    switch (m_format) {
    case ReportFormat::Html:
        return renderHtml(report, m_htmlFigures);
    case ReportFormat::Pdf:
        return renderPdf(report, m_pdfFigures);
    case ReportFormat::Markdown:
        return renderMarkdown(report);
    case ReportFormat::Xlsx:
        return renderXlsx(report);
    case ReportFormat::Csv:
        break;
    }
    std::string csv = renderCsv(report);
    return csv.insert(0, csvFileMark(csv));
}

} // namespace soundcheck
