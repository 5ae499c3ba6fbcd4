#pragma once

#include "model/lab/questions/run_visits.h"

// How runs go from wave to wave. A game that has no waves is cut into equal stretches of time,
// which are counted from 0 in the same way.
namespace soundcheck {

struct PacingRequest {
    Inquiry inquiry;
    /// With none, the model's own and the designer's measures.
    std::vector<WaveMeasure> measures;
    /// Every series and kind of event too, for a chart to be changed to.
    bool withEveryChoice = false;
    bool ofWaveSeries = false; ///< The measures read nothing else.
};

/// One measure in one wave, over the runs that reached it.
struct WaveFigure {
    Summary summary;
    double tenth = missing; ///< Percentiles.
    double ninetieth = missing;
};

struct PacedWave {
    int runs = 0;
    Summary going; ///< The share of the track's runs that reached it.
    std::vector<WaveFigure> figures;
    int typicalRun = 0;     ///< The nearest to the medians,
    double typicalTime = 0; ///< and the second at which the wave begins in it.
};

struct WaveSpike {
    int wave = 0;
    int measure = 0;
};

struct PacingTrack {
    int runs = 0;
    std::vector<PacedWave> waves; ///< From wave 0.
    // These three are claimed only where the seeds support them, and never under a filter.
    std::vector<int> drags;
    std::vector<WaveSpike> spikes;
    std::optional<std::pair<int, int>> decided; ///< The waves of the middle half of the runs.
};

struct Pacing {
    Coverage coverage;
    std::vector<WaveMeasure> measures;
    std::size_t usualMeasures = 0; ///< The others are there to be chosen.
    double stretch = 0;            ///< Seconds, if the game has no waves.
    bool hasTurningPoints = false; ///< Otherwise a run is decided where it ends.
    std::vector<PacingTrack> tracks;
};

/// Throws an InputError if the game gives neither events nor series, and Cancelled.
Pacing measurePacing(const Lab& lab, const PacingRequest& request);

/// A run from outside, such as a playtest's: by measure, then by wave. A measure that it cannot
/// give is missing throughout.
std::vector<std::vector<double>> paceOf(const RunResult& run, const Pacing& pacing);

/// The ability of a game whose playtest logs can be read as runs. They have series for the model,
/// some perhaps empty, and the kinds of event that a log can show.
struct PlaytestLogs {
    std::function<std::vector<RunResult>(const std::string& path, const ModelDescription&)> read;
};

} // namespace soundcheck
