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

/// The power meter, by minute: a chart for each unit among the runs' traces, in order of first
/// appearance. Colours tell the runs apart, and dashes the traces.
std::vector<Chart> powerCharts(const std::vector<NamedReplay>& runs);

/// Each run's share of time on each pursuit. Nothing if no run has a timesheet.
std::optional<Chart> timeChart(const std::vector<NamedReplay>& runs);

} // namespace soundcheck
