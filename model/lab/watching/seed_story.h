#pragma once

#include "model/lab/comparison.h"

// One watched run, beside the other seeds.
namespace soundcheck {

/// "52.2 minutes, the worst of 200 seeds. The typical run: 91.0." `headline` is the
/// run's own. A candidate's run is set beside the baseline's typical run too.
std::string standingText(const Comparison& comparison, int player, int preset, double headline);

} // namespace soundcheck
