#pragma once

#include "model/files/text/text_patch.h"

#include <QColor>
#include <QString>

// The parts of a page that shows what a write would change. Users' text is escaped in each.
namespace soundcheck {

/// The style of a file's own text.
constexpr const char* codeStyle = "font-family: 'DejaVu Sans Mono', monospace; font-size: 12px; "
                                  "white-space: pre-wrap";

QString headingHtml(const std::string& text, const QColor& colour);
/// Nothing if there are no lines.
QString listHtml(const std::string& title, const std::vector<std::string>& lines,
                 const QColor& colour);
/// The file's name, and each changed line as it was and will be.
QString diffHtml(const std::string& path, const std::vector<ChangedLine>& lines);

} // namespace soundcheck
