#pragma once

#include "model/lab/questions/pacing.h"

// Where runs drag, spike and are decided. docs/measures.md states the same definitions.
namespace soundcheck {

/// One run, wave by wave. One that failed or was filtered out has no waves.
struct PacedRun {
    std::size_t measureCount = 0;
    std::vector<float> values;  ///< A row of measures for each wave.
    std::vector<double> starts; ///< Seconds.
    std::optional<int> turnedIn;
    bool isCapped = false;

    int waveCount() const { return static_cast<int>(starts.size()); }
    /// Whether it went on into the next.
    bool finished(int wave) const { return wave + 1 < waveCount(); }
    double value(int wave, std::size_t measure) const
    {
        return wave < waveCount() ? values[wave * measureCount + measure] : missing;
    }
};

/// In clearly most of the runs that finish it, over half of the wave is quiet and there is no
/// setback.
std::vector<int> draggingWaves(const std::vector<PacedRun>& runs,
                               std::span<const WaveMeasure> measures, int firstWave);
/// A measure of strain is clearly higher than in the waves on both sides, and by half as much
/// again.
std::vector<WaveSpike> spikingWaves(const std::vector<PacedRun>& runs,
                                    std::span<const WaveMeasure> measures, int firstWave);
/// The quartiles of the wave in which a run turns or ends, if enough do so before the cap.
std::optional<std::pair<int, int>> decidingWaves(const std::vector<PacedRun>& runs);

} // namespace soundcheck
