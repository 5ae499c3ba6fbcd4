#pragma once

#include "model/games/coven_rush/world/forest_replay.h"

#include <stop_token>

namespace soundcheck::states {

/// Plays the run, and keeps what is needed to show any moment of it.
std::shared_ptr<const Replay> openReplay(const RunSpec& spec, const std::stop_token& stop);

} // namespace soundcheck::states
