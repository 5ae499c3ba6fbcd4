#pragma once

#include "model/api/description.h"
#include "model/games/coven_rush/playtest/playtest_run.h"

namespace soundcheck {

/// What a log can show of a run: its waves and falls, and by the minute her party, the sieges and
/// the soundsystems standing. The model's other series are empty.
RunResult asModelRun(const PlaytestRun& run, const ModelDescription& model);

} // namespace soundcheck
