#pragma once

#include "model/api/replay.h"

#include <span>

namespace soundcheck {

/// The first event that one of two runs has and the other lacks.
struct Divergence {
    int run = 0; ///< The run that has it.
    Event event;
};

/// Nothing if the same things happen in both. A knob's change is a cause rather than a difference,
/// so Branch events are passed over. Of two events at one time, the second run's is given.
std::optional<Divergence> firstDivergence(std::span<const Event> first,
                                          std::span<const Event> second);

/// The earliest between the first run and any other.
std::optional<Divergence> firstDivergence(const std::vector<const Replay*>& runs);

} // namespace soundcheck
