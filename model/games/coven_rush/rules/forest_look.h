#pragma once

#include <string>

namespace soundcheck {

/// The display knobs: how a map is painted. No engine reads them.
struct ForestLook {
    double glowStrength = 0; ///< Light round standing soundsystems, from 0 to 1.
    double glowReach = 0;    ///< Metres.
    double fogDensity = 0;   ///< How much unwoken areas are dimmed, from 0 to 1.
    bool showWild = false;   ///< Whether creatures that have not woken are drawn.
    bool trails = false;     ///< Whether marches are drawn as lines.
    std::string glowColour;  ///< "#rrggbb", like the others.
    std::string partyColour;
    std::string enragedColour;

    bool operator==(const ForestLook&) const = default;
};

} // namespace soundcheck
