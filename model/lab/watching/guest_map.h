#pragma once

#include "model/lab/frame.h"

namespace soundcheck {

/// Terrain::home on an external game's map.
constexpr int noHome = -1;

/// Whether the marks stand for another game's things, which our words for them would misname.
inline bool isGuestMap(const Frame& frame)
{
    return frame.terrain && frame.terrain->home == noHome;
}

} // namespace soundcheck
