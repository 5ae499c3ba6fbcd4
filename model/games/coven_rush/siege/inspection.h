#pragma once

#include "model/games/coven_rush/siege/state.h"

namespace soundcheck::siege {

/// One moment of a run that has been played to its end.
struct Hindsight {
    const Context& context;
    const State& now;
    const State& end;
    const std::vector<ForestEvent>& events;
};

Inspection inspectSubject(const Hindsight& run, const Subject& subject);

} // namespace soundcheck::siege
