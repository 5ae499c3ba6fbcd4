#pragma once

#include <string>

namespace soundcheck {

/// Where a run starts, if not at the game's beginning.
struct StartingState {
    std::string name;
    std::string text; ///< Only its game reads this. Equal texts give equal runs.

    bool operator==(const StartingState&) const = default;
};

} // namespace soundcheck
