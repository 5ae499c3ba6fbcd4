#pragma once

#include <string>

namespace soundcheck {

/// A run in the early form of a playtest log. Waves land every `gap` seconds after the first 300,
/// and a creature worth `gainPerMinute` joins her on each minute.
struct SampleRun {
    int minutes = 20;
    double gainPerMinute = 4;
    int gap = 300;
    double interval = 300;
    std::string started = "2026-10-05T18:00:00.000Z";
    std::string extraFields; ///< Each followed by a comma.

    std::string json() const;
    std::string log() const { return "[" + json() + "]"; }
};

} // namespace soundcheck
