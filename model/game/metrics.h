#pragma once

#include "model/game/engine.h"
#include "model/lab/description.h"
#include "model/lab/run_result.h"

namespace soundcheck::game {

std::vector<MetricInfo> metricInfo();
std::vector<SeriesInfo> seriesInfo();
/// The id of the metric that holds the share of a run spent on a pursuit: "timeKnockedOut".
std::string pursuitMetric(int pursuit);

/// Plays to the end and measures the run. With detail, it samples the series on the way.
RunResult playOut(const Engine& engine, Play& play, bool withDetail, const Onlookers& onlookers);

} // namespace soundcheck::game
