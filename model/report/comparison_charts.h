#pragma once

#include "model/lab/comparison.h"
#include "model/report/document/chart.h"

namespace soundcheck {

struct Selection;

/// One run of a comparison, by its indices.
struct RunPlace {
    int player = 0;
    int preset = 0;
    int run = 0;

    bool operator==(const RunPlace&) const = default;
};

/// The tag that the run's point has in seedChart().
std::int64_t tagOf(const RunPlace& place);
RunPlace placeOf(std::int64_t tag);

/// "Slower growth, good"
std::string outcomeName(const Comparison& comparison, int player, int preset);
std::vector<ChartSeries> presetKeys(const Comparison& comparison);

/// How a metric spreads over the runs of every player and preset, in the way that suits its kind: a
/// survival curve for a duration, bars for a rate, stacked bars for a category, or a histogram.
/// A capped run counts as going until its cap, and a curve stops where no run is left to watch.
Chart spreadChart(const Comparison& comparison, int metric);

/// One of the model's series under one player: each preset's median and its 10th to 90th band,
/// over the runs still going, for as long as a tenth of them are.
Chart seriesChart(const Comparison& comparison, int player, int series = 0);

/// A dot for every run's headline, a row for each player. Capped runs are lower bounds. A large
/// batch is thinned to its first seeds, its extremes and the `watched` run.
/// The runs that a selection leaves out are faint.
Chart seedChart(const Comparison& comparison, std::optional<RunPlace> watched = {},
                const Selection* selection = nullptr);
/// The comparison with another metric as its headline, for drawing that one.
Comparison headedBy(Comparison comparison, int metric);

} // namespace soundcheck
