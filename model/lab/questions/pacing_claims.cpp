#include "model/lab/questions/pacing_claims.h"

#include "model/lab/intervals.h"

#include <algorithm>

namespace soundcheck {
namespace {

using WavePart = WaveMeasure::Part;

constexpr int fewestRunsForClaim = 8;

int runsFinishing(const std::vector<PacedRun>& runs, int wave)
{
    return static_cast<int>(
        std::ranges::count_if(runs, [wave](const PacedRun& run) { return run.finished(wave); }));
}

/// One past the last wave that enough runs finish.
int endOfJudgedWaves(const std::vector<PacedRun>& runs)
{
    int wave = 0;
    while (runsFinishing(runs, wave) >= fewestRunsForClaim) {
        ++wave;
    }
    return wave;
}

bool isDull(const PacedRun& run, int wave, std::span<const WaveMeasure> measures)
{
    constexpr double half = 50;
    bool isQuiet = false;
    for (std::size_t index = 0; index < measures.size(); ++index) {
        const double value = run.value(wave, index);
        if (measures[index].part == WavePart::Setback && value > 0) {
            return false;
        }
        isQuiet = isQuiet || (measures[index].part == WavePart::Quiet && value > half);
    }
    return isQuiet;
}

bool towersOver(const std::vector<PacedRun>& runs, int wave, int neighbour, std::size_t measure,
                double claims)
{
    constexpr double leastRatio = 1.5;
    std::vector<double> own;
    std::vector<double> beside;
    for (const PacedRun& run : runs) {
        if (run.finished(wave + 1)) {
            own.push_back(run.value(wave, measure));
            beside.push_back(run.value(neighbour, measure));
        }
    }
    return momentsOf(own).mean >= leastRatio * momentsOf(beside).mean &&
           pairedDifference(beside, own, claims).verdict == Verdict::Higher;
}

} // namespace

std::vector<int> draggingWaves(const std::vector<PacedRun>& runs,
                               std::span<const WaveMeasure> measures, int firstWave)
{
    // The waves share a risk of 5%, and only the interval's lower end is used.
    constexpr double risk = 2 * 0.05;
    const int end = endOfJudgedWaves(runs);
    std::vector<int> waves;
    for (int wave = firstWave; wave < end; ++wave) {
        const auto dull = std::ranges::count_if(runs, [&](const PacedRun& run) {
            return run.finished(wave) && isDull(run, wave, measures);
        });
        const Interval share = rateInterval(static_cast<double>(dull), runsFinishing(runs, wave),
                                            risk / (end - firstWave));
        if (share.low > 0.5) {
            waves.push_back(wave);
        }
    }
    return waves;
}

std::vector<WaveSpike> spikingWaves(const std::vector<PacedRun>& runs,
                                    std::span<const WaveMeasure> measures, int firstWave)
{
    const auto isStrain = [](const WaveMeasure& measure) {
        return measure.part >= WavePart::Strain;
    };
    const int end = endOfJudgedWaves(runs);
    const auto claims = static_cast<double>(std::ranges::count_if(measures, isStrain) * end);
    std::vector<WaveSpike> spikes;
    for (int wave = std::max(1, firstWave); wave + 1 < end; ++wave) {
        for (std::size_t index = 0; index < measures.size(); ++index) {
            if (isStrain(measures[index]) && towersOver(runs, wave, wave - 1, index, claims) &&
                towersOver(runs, wave, wave + 1, index, claims)) {
                spikes.push_back({wave, static_cast<int>(index)});
                break;
            }
        }
    }
    return spikes;
}

std::optional<std::pair<int, int>> decidingWaves(const std::vector<PacedRun>& runs)
{
    std::vector<double> waves;
    for (const PacedRun& run : runs) {
        if (run.waveCount() > 0) {
            waves.push_back(run.isCapped ? HUGE_VAL : run.turnedIn.value_or(run.waveCount() - 1));
        }
    }
    std::ranges::sort(waves);
    const std::size_t quarter = waves.size() / 4;
    if (std::ssize(waves) < fewestRunsForClaim || std::isinf(waves[waves.size() - 1 - quarter])) {
        return std::nullopt;
    }
    return std::pair(static_cast<int>(waves[quarter]),
                     static_cast<int>(waves[waves.size() - 1 - quarter]));
}

} // namespace soundcheck
