#pragma once

#include "model/report/report.h"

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

/// Replaces the file whole, or throws an InputError and leaves it as it was. Pictures are drawn in
/// the light theme, on the calling thread, which must be the GUI thread.
void writeReport(const Report& report, const std::string& path);

} // namespace soundcheck
