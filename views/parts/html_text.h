#pragma once

#include "model/report/text/plain_text.h"

#include <QString>

namespace soundcheck {

/// Plain text, made safe to stand inside Qt's rich text.
inline QString htmlText(std::string_view text)
{
    return QString::fromStdString(printable(text)).toHtmlEscaped();
}

} // namespace soundcheck
