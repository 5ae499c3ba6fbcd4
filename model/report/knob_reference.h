#pragma once

#include "model/knobs/knob.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// A short line for each knob, by category: what a terminal has room for.
Report knobList(const std::vector<Knob>& knobs);

/// Everything about each knob, by category. As Markdown it is docs/knobs.md.
Report knobReference(const std::vector<Knob>& knobs);

} // namespace soundcheck
