#pragma once

#include <cstddef>

/// Past one of these, input is refused at once and the limit is named.
namespace soundcheck::limits {

constexpr std::size_t mebibyte = std::size_t{1024} * 1024;
constexpr std::size_t presetBytes = 16 * mebibyte;
constexpr std::size_t workspaceBytes = 512 * mebibyte;
constexpr std::size_t logBytes = 512 * mebibyte;
constexpr int jsonDepth = 64;
constexpr int runsInBatch = 10'000'000;
constexpr int areas = 10'000;
constexpr int creatures = 200'000;
constexpr int runMinutes = 100 * 60;
constexpr int presetsInWindow = 8;
constexpr std::size_t chartsInReport = 12;
constexpr int clipFrames = 300;
constexpr std::size_t formulaLength = 1000;
constexpr int formulaDepth = 32;
constexpr std::size_t measures = 50;
constexpr std::size_t measureNameLength = 60;
constexpr std::size_t eventsInRun = 1'000'000;
constexpr int seedsForEvents = 100'000; ///< In pacing and blame, which keep figures for each run.
constexpr int seedsForRows = 10'000;    ///< Where every event or sample is written out.
constexpr int curveWaves = 1000;

} // namespace soundcheck::limits
