#pragma once

#include "model/report/document/report.h"

#include <QPicture>

#include <QImage>
#include <span>

namespace soundcheck {

enum class ReportFormat { Html, Pdf, Markdown, Xlsx, Csv };

struct ReportFormatInfo {
    ReportFormat format;
    std::string_view extension; ///< "html"
    std::string_view name;      ///< "Web page"
    bool hasPictures = false;   ///< Writing it needs a QApplication.
    bool hasSheets = false;     ///< It is made from Report::sheets.
};

std::span<const ReportFormatInfo> reportFormats();

/// The format that the path's extension names. Call it before any long work: it throws an
/// InputError if the extension is unknown or the file could not be written there.
const ReportFormatInfo& checkReportPath(const std::string& path);

/// Whether Markdown has its charts and maps beside it, as NAME.figure-1.png and so on.
enum class Pictures { LeftOut, Beside };

/// Replaces the file whole, or throws an InputError and leaves it as it was. Pictures are drawn in
/// the light theme, on the calling thread, which must be the GUI thread.
void writeReport(const Report& report, const std::string& path,
                 Pictures pictures = Pictures::LeftOut);

/// writeReport() in pieces, for a window that must not stall.
class ReportWriter {
public:
    /// Checks the path. The report must outlive the writer.
    ReportWriter(const Report& report, std::string path, Pictures pictures = Pictures::LeftOut);

    /// Draws one picture, or returns false if none is left. GUI thread only.
    bool drawNext();
    /// Once all is drawn, on any thread. `report` may differ from the first in all but its figures.
    void write(const Report& report) const;

private:
    std::string bytesOf(const Report& report) const;
    void writeWithPictures(const Report& report) const;

    std::string m_path;
    ReportFormat m_format;
    Pictures m_pictures;
    std::vector<const Block*> m_figures;
    std::size_t m_drawn = 0;
    std::vector<std::string> m_htmlFigures;
    std::vector<QPicture> m_pdfFigures;
    std::vector<QImage> m_markdownFigures;
};

} // namespace soundcheck
