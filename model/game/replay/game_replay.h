#pragma once

#include "model/lab/replay.h"

#include <stop_token>

namespace soundcheck::game {

/// Plays the run to its end. Throws InputError and Cancelled.
std::shared_ptr<const Replay> openReplay(const RunSpec& spec, const std::stop_token& stop);

} // namespace soundcheck::game
