#pragma once

#include "model/api/description.h"
#include "model/api/run_result.h"
#include "model/games/coven_rush/states/engine.h"

namespace soundcheck::states {

std::vector<MetricInfo> metricInfo();

/// Plays a state to its end. With a recorder among the onlookers, the result has its detail.
RunResult playOut(const Engine& engine, RunState& state, const Engine::Onlookers& onlookers);

} // namespace soundcheck::states
