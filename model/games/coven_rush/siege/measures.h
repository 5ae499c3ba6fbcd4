#pragma once

#include "model/api/model.h"
#include "model/games/coven_rush/siege/engine.h"

namespace soundcheck::siege {

std::vector<MetricInfo> metricList();
std::vector<SeriesInfo> seriesList();

/// Plays a whole run and measures it, in the order of those lists.
RunResult measureRun(const Engine& engine, const RunRequest& request);

} // namespace soundcheck::siege
