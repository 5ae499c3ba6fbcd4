#pragma once

#include "model/api/run_spec.h"

#include <array>
#include <stop_token>

namespace soundcheck::full {

/// What the game's playtest log records every ten seconds.
struct PlaytestSample {
    struct Siege {
        std::string key; ///< "home", or the cell as "x,y" counted from home's.
        double value = 0;
        int count = 0;
        double health = 0; ///< The soundsystem's.
    };

    int time = 0; ///< Seconds.
    int wave = 0;
    int standing = 0;
    double leashed = 0; ///< F on her stack,
    double parked = 0;  ///< and at placed sigils.
    std::array<int, levelCount> counts{};
    int berries = 0;
    int evolved = 0;
    int invites = 0;           ///< Runes picked up.
    std::vector<Siege> sieges; ///< Strongest first.
    double marching = 0;       ///< The F of all sieges.
    int hits = 0;              ///< Those that she has left.
};

/// Plays a run of the full rules. Throws InputError and Cancelled.
std::vector<PlaytestSample> playtestSamples(const RunSpec& spec, const std::stop_token& stop = {});

} // namespace soundcheck::full
