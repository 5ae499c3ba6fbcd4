#pragma once

#include "model/files/output/json_output.h"
#include "model/lab/experiments/explain.h"
#include "model/lab/experiments/rank.h"
#include "model/lab/experiments/sweep.h"

// What `sweep`, `rank` and `explain` print with `--format json`: add, never rename.
namespace soundcheck {

/// Each cell has every metric, and its gaps are those of `metric`.
void writeSweepJson(const Sweep& sweep, int metric, const TextSink& sink, bool withRuns = false);
void writeRankingJson(const Ranking& ranking, const TextSink& sink);
void writeExplanationJson(const Explanation& explanation, const TextSink& sink);

} // namespace soundcheck
