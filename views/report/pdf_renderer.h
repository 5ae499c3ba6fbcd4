#pragma once

#include "model/report/document/report.h"

#include <QPicture>

namespace soundcheck {

/// Records the figure at the width of a page. GUI thread only.
QPicture drawPdfFigure(const Block& figure);

/// An A4 document's bytes. `drawings` has a picture for each of figuresOf(report).
std::string renderPdf(const Report& report, const std::vector<QPicture>& drawings);

} // namespace soundcheck
