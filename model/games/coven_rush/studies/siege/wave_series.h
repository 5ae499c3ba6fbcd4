#pragma once

#include "model/lab/statistics.h"

namespace soundcheck {

/// A by-wave series at one wave, for each run that has detail: `missing` where it has no value.
std::vector<double> valuesAtWave(const Batch& batch, int series, int wave);

/// The last wave for which at least half the runs with detail have a value, or 0 if there is none.
int lastCommonWave(const Batch& batch, int series);

/// The caveats of a study whose means come from by-wave series.
std::vector<std::string> seriesCaveats(const SeedPlan& seeds);

} // namespace soundcheck
