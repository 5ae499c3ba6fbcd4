#pragma once

#include "model/games/coven_rush/world/forest_replay.h"

#include <stop_token>

namespace soundcheck::full {

/// Plays the run to its end. Throws InputError and Cancelled.
std::shared_ptr<const Replay> openReplay(const RunSpec& spec, const std::stop_token& stop);

} // namespace soundcheck::full
