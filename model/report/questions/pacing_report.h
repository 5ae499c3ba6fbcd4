#pragma once

#include "model/lab/questions/pacing.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// A playtest's run, to be laid over the charts.
struct PacingOverlay {
    std::string name;
    std::vector<std::vector<double>> values; ///< As paceOf() gives them.
};

std::vector<PacingOverlay> overlaysOf(const std::vector<RunResult>& playtests,
                                      const Pacing& pacing);

/// Which of the tracks to draw.
struct PacingView {
    int player = 0;
    int preset = 0; ///< The one whose claims are shaded.
    std::vector<PacingOverlay> overlays;
};

/// Stands for the share of runs still going, in place of a measure's index.
constexpr int runsStillGoing = -1;

/// Where the track drags, spikes and is decided, in a sentence or three.
std::string pacingSentence(const Pacing& pacing, int track);
/// The same, without the opening words that say whose runs they are.
std::string pacingClaims(const Pacing& pacing, int track);
/// "wave 4" or "minutes 10 to 15".
std::string wavesInWords(const Pacing& pacing, int first, int last);

/// One measure under each preset: its mean, and a band from the 10th to the 90th percentile.
Chart pacingChart(const Pacing& pacing, const PacingView& view, int measure);
/// The usual measures and the runs still going, stacked.
std::vector<Chart> pacingCharts(const Pacing& pacing, const PacingView& view);
/// A knob's value in each wave under each of the presets, on the same axis. The `edited` one has a
/// handle at each wave.
Chart curveChart(const Pacing& pacing, const Knob& knob, const std::vector<Preset>& presets,
                 int edited);
/// The wave at a place on that axis.
int waveAt(const Pacing& pacing, double x);
/// The knob's value that is nearest to a height on its chart, and the reverse.
KnobValue valueAtHeight(const Knob& knob, double y);
double heightOfValue(const Knob& knob, const KnobValue& value);

/// The means of the usual measures, a row to each wave.
Table pacingTable(const Pacing& pacing, int track);
/// A row for each preset, player and wave.
Table pacingSheet(const Pacing& pacing);
Report pacingReport(const Pacing& pacing, const std::vector<PacingOverlay>& overlays = {});

} // namespace soundcheck
