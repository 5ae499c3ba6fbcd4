#pragma once

#include <QSize>

#include <functional>
#include <string>

class QPainter;

namespace soundcheck {

struct SvgOptions {
    QSize size;
    std::string title;    ///< What a screen reader says.
    std::string idPrefix; ///< Different for each picture that shares a page.
};

/// What `paint` draws, as one <svg> element that can be a file or part of a page.
/// QSvgGenerator will not do: in Qt 6.4 it ignores clipping, and every picture gets the same ids.
std::string drawSvg(const SvgOptions& options, const std::function<void(QPainter&)>& paint);

/// Printable text that is safe between tags and inside quotes, in XML and HTML.
std::string escapedMarkup(std::string_view text);

} // namespace soundcheck
