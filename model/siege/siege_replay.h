#pragma once

#include "model/lab/replay.h"

#include <stop_token>

namespace soundcheck::siege {

std::shared_ptr<const Replay> openReplay(const RunSpec& spec, std::stop_token stop);

} // namespace soundcheck::siege
