#pragma once

#include "model/api/replay.h"
#include "model/report/document/chart.h"

#include <memory>

namespace soundcheck {

struct NamedReplay {
    std::string name;
    int colour = 0;
    std::shared_ptr<const Replay> replay;
};

/// The power meter: a strip for each of the runs' traces, stacked on one axis of minutes. Colours
/// tell the runs apart. A family of traces has a strip of its own if one run is shown.
std::vector<Chart> powerCharts(const std::vector<NamedReplay>& runs);

/// Each run's share of time on each pursuit. Nothing if no run has a timesheet.
std::optional<Chart> timeChart(const std::vector<NamedReplay>& runs);

} // namespace soundcheck
