#pragma once

#include "model/api/description.h"
#include "model/api/run_result.h"
#include "model/games/coven_rush/states/run.h"

namespace soundcheck::states {

std::vector<SeriesInfo> seriesInfo();

/// Collects the series of one run, in the order of seriesInfo().
class SeriesRecorder {
public:
    SeriesRecorder();

    /// Takes a sample if a minute begins with this step.
    void sampleMinute(const Run& run);
    /// As a wave ends.
    void sampleWave(const Run& run);
    /// Adds what is known only once the run has ended.
    RunDetail finish(const Run& run);

private:
    std::vector<Series> m_byMinute;
    std::vector<Series> m_byWave;
    Step m_minuteAt = 0;
};

} // namespace soundcheck::states
