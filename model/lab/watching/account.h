#pragma once

#include "model/lab/replay.h"

namespace soundcheck {

/// How a run went, in a few sentences: the first fall, which sieges merged and when, and the end.
std::vector<std::string> accountOf(const Replay& replay);

/// A moment, in seconds, at which there is much to see: a large siege is on the move and several
/// soundsystems still stand.
double thickOfRun(const Replay& replay);

} // namespace soundcheck
