#pragma once

#include "model/games/coven_rush/world/forest_replay.h"

#include <stop_token>

namespace soundcheck::siege {

std::shared_ptr<const Replay> openReplay(const RunSpec& spec, std::stop_token stop);

} // namespace soundcheck::siege
