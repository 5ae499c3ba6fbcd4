#pragma once

#include "model/api/description.h"
#include "model/api/run_result.h"
#include "model/games/coven_rush/full/engine/engine.h"

namespace soundcheck::full {

std::vector<MetricInfo> metricInfo();
std::vector<SeriesInfo> seriesInfo();
/// The id of the metric that holds the share of a run spent on a pursuit: "timeKnockedOut".
std::string pursuitMetric(int pursuit);

/// Plays to the end and measures the run. With detail, it samples the series on the way.
RunResult playOut(const Engine& engine, Play& play, bool withDetail, const Onlookers& onlookers);

} // namespace soundcheck::full
