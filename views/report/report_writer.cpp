#include "views/report/report_writer.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/report/text/text_renderer.h"
#include "views/report/figures.h"
#include "views/report/html_renderer.h"
#include "views/report/pdf_renderer.h"
#include "views/report/xlsx_renderer.h"
#include "views/theme/theme.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <QBuffer>
#include <QPainter>
#include <QUrl>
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

QImage imageOf(const Block& figure)
{
    constexpr int width = 860;
    constexpr double density = 1.5;
    const QRect area(0, 0, width, figureHeight(figure, width));
    QImage image(area.size() * density, QImage::Format_RGB32);
    image.setDevicePixelRatio(density);
    image.fill(Theme::light().card);
    QPainter painter(&image);
    paintFigure(painter, area, figure, Theme::light());
    return image;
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

void writeReport(const Report& report, const std::string& path, Pictures pictures)
{
    ReportWriter writer(report, path, pictures);
    while (writer.drawNext()) {
    }
    writer.write(report);
}

ReportWriter::ReportWriter(const Report& report, std::string path, Pictures pictures)
    : m_path(std::move(path)),
      m_format(checkReportPath(m_path).format),
      m_pictures(m_format == ReportFormat::Markdown ? pictures : Pictures::LeftOut),
      m_figures(figuresOf(report))
{
}

bool ReportWriter::drawNext()
{
    if (m_pictures == Pictures::Beside && m_drawn < m_figures.size()) {
        m_markdownFigures.push_back(imageOf(*m_figures[m_drawn++]));
        return true;
    }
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

void ReportWriter::writeWithPictures(const Report& report) const
{
    const QFileInfo file(QString::fromStdString(m_path));
    std::vector<std::string> links;
    std::vector<std::string> bytes;
    std::vector<FileContent> files;
    bytes.reserve(m_markdownFigures.size()); // `files` points into them.
    for (const QImage& image : m_markdownFigures) {
        const QString name =
            file.completeBaseName() + QString(".figure-%1.png").arg(links.size() + 1);
        QBuffer png;
        image.save(&png, "PNG");
        links.push_back(QUrl::toPercentEncoding(name).toStdString());
        files.push_back({{file.dir().filePath(name).toStdString()},
                         bytes.emplace_back(png.data().toStdString())});
    }
    const std::string markdown = renderMarkdown(report, links);
    files.push_back({{m_path}, markdown});
    writeFiles(files);
}

void ReportWriter::write(const Report& report) const
{
    if (m_pictures == Pictures::Beside) {
        writeWithPictures(report);
        return;
    }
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
