#pragma once

#include "model/lab/experiments/testbed.h"
#include "model/lab/running/failures.h"

namespace soundcheck {

struct SweepRequest {
    Question question;
    std::vector<KnobRange> ranges; ///< Each lists its values.
    /// In place of ranges: chosen settings, a cell each, and the sheet that they came from.
    std::vector<KnobValues> settings;
    std::string sheet;

    bool operator==(const SweepRequest&) const = default;
};

struct SweepCell {
    KnobValues set;
    std::string refusal; ///< Why the model will not play these values together, if it will not.
    VariationRuns runs;  ///< Empty until it is played, and for a cell that is refused.
};

/// Every combination of some knobs' values, on paired seeds.
struct Sweep {
    Testbed testbed;
    std::vector<KnobRange> ranges;
    std::vector<SweepCell> cells; ///< The last knob changes fastest.
    Failures failures;
    std::string sheet; ///< If it is set, the cells are its settings and make no grid.

    Workload workload() const;
    /// All `missing` for a cell that was refused.
    Summary summaryAt(std::size_t cell, const Readout& readout) const;
    /// "Growth per wave 0.4, Boot-up time 60 s".
    std::string nameOf(std::size_t cell) const;
    /// The player's run that is nearest to the readout's median. Nothing if there is no run.
    std::optional<RunSpec> typicalRun(std::size_t cell, const Readout& readout) const;
};

/// The sweep before any run. Throws an InputError if it is too large or no cell can be played.
Sweep planSweep(const SweepRequest& request);
/// Throws Cancelled.
Sweep runSweep(const Lab& lab, Sweep plan);

/// "Growth per wave 0.4, Boot-up time 60 s", for these of the ranges.
std::string describeValues(const Registry& registry, std::span<const KnobRange> ranges,
                           const KnobValues& set);

} // namespace soundcheck
