#pragma once

#include "model/lab/experiments/sweep.h"
#include "model/report/document/chart.h"

namespace soundcheck {

/// How a sweep is looked at. None of it calls for another run.
struct SweepView {
    int metric = 0;
    /// With three knobs or more: the one slice to draw, or else the first few are.
    std::optional<int> slice;

    bool operator==(const SweepView&) const = default;
};

/// A cell of a sweep, and what was being read there.
struct SweepPick {
    std::size_t cell = 0;
    Readout readout;
};

/// A slice holds every knob but the first two still. There is one if there are no others.
int sliceCount(const Sweep& sweep);
/// "Boot-up time 60 s". Empty if there is only one.
std::string sliceName(const Sweep& sweep, int slice);
/// How many are drawn when none is chosen.
constexpr int mostSlicesDrawn = 6;

/// Curves with their bands for one knob, and heat maps for more. The skill gap comes first.
std::vector<Chart> sweepCharts(const Sweep& sweep, const SweepView& view);
/// What a click on one of those charts means, given its title and ChartView's two numbers.
std::optional<SweepPick> pickInSweep(const Sweep& sweep, const SweepView& view,
                                     const std::string& title, int series, std::int64_t tag);

} // namespace soundcheck
