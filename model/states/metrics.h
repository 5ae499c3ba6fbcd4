#pragma once

#include "model/lab/description.h"
#include "model/lab/run_result.h"
#include "model/states/engine.h"

namespace soundcheck::states {

std::vector<MetricInfo> metricInfo();

/// Plays a state to its end. With a recorder among the onlookers, the result has its detail.
RunResult playOut(const Engine& engine, RunState& state, const Engine::Onlookers& onlookers);

} // namespace soundcheck::states
