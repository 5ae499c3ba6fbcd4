#pragma once

#include "model/lab/running/lab.h"

#include <chrono>
#include <optional>
#include <string>

namespace soundcheck {

/// Judges how long work will still take from its pace so far. Runs that were done before the first
/// report, as after a resume, do not count towards the pace.
class TimeLeft {
public:
    using Clock = std::chrono::steady_clock;

    /// Another total, or a step backwards, is taken for new work.
    void note(Progress progress, Clock::time_point now = Clock::now());

    /// Nothing until the pace has been seen for long enough.
    std::optional<double> seconds() const;
    /// "about 4 minutes left", or nothing.
    std::string text() const;

private:
    struct Sample {
        Progress progress;
        Clock::time_point time;
    };

    std::optional<Sample> m_first;
    Sample m_latest;
};

/// No more exact than a guess deserves: "8 seconds", "45 seconds", "4 minutes", "2.5 hours".
std::string roughDuration(double seconds);

} // namespace soundcheck
