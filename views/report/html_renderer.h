#pragma once

#include "model/report/document/report.h"

namespace soundcheck {

/// Each figure is drawn twice, since shrinking one for a phone would shrink its labels too.
enum class Screen { Desk, Phone };

/// `number` is the figure's place in the report. GUI thread only.
std::string drawHtmlFigure(const Block& figure, std::size_t number, Screen screen);

/// One page that needs no other file. `drawings` has the SVG of each of figuresOf(report).
std::string renderHtml(const Report& report, const std::vector<std::string>& drawings);

} // namespace soundcheck
