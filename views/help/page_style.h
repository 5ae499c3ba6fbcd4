#pragma once

#include <QString>

class QTextDocument;

namespace soundcheck {

struct Theme;

/// Fills an empty document from Markdown, in the theme's colours, with an anchor on each heading.
void writePage(QTextDocument& document, const QString& markdown, const Theme& theme);

} // namespace soundcheck
