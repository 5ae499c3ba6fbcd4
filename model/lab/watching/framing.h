#pragma once

#include "model/api/frame.h"

namespace soundcheck {

/// Where maps look, if not at all the action.
struct Framing {
    std::optional<Subject> subject; ///< Each map is centred on its own, if it is there.
    std::optional<Point> centre;
    std::optional<double> metres;     ///< Across one map. With a centre, the default suits a fight.
    std::optional<double> metresDown; ///< The least that a map shows from top to bottom.

    bool operator==(const Framing&) const = default;
};

} // namespace soundcheck
