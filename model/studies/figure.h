#pragma once

#include "model/lab/running/lab.h"

#include <span>

namespace soundcheck {

/// How one metric's values over the seeds become one number.
enum class Statistic { Mean, Median };

/// A published number and the scenario that produced it.
struct Figure {
    std::string name;  ///< As typed after `verify`: "v59-idle".
    std::string label; ///< What it is, in words.
    std::string model;
    std::string preset; ///< A bundled name.
    KnobValues set;     ///< Laid over the preset.

    std::string metric; ///< What is measured: this metric's statistic,
    Statistic statistic = Statistic::Mean;
    std::string measure;  ///< or else a Measure by name,
    KnobValues arguments; ///< which may take arguments of its own.

    double published = 0;
    std::string unit;
    double rounding = 1;  ///< The unit that it was printed to: 0.1 for "17.8", 1 for "about 19".
    bool atLeast = false; ///< Printed as "60+": every published run reached the cap.
    int publishedSeeds = 0;
    int seeds = 0; ///< Ours.

    std::string calibrated; ///< What was calibrated with this figure in view, if anything.
    /// Why ours differs: a cause that was tested, or "cause not found". Empty if it should match.
    std::string knownDifference;
};

/// A figure's value over some of the seeds, given by their places in the batch, which may repeat.
/// `verify` takes ours from all of them, and its tolerance from resamples. It may be `missing`.
using Estimator = std::function<double(std::span<const int> runs)>;

/// The mean, or the median, of one value for each run. Missing values are left out.
Estimator meanOver(std::vector<double> values);
Estimator medianOver(std::vector<double> values);

struct MeasureContext {
    Lab lab; ///< With a cache, so figures that ask for the same runs share them.
    const Model* model = nullptr;
    KnobValues knobs; ///< The figure's preset with its `set` laid over it.
    KnobValues arguments;
    SeedPlan seeds;

    /// An argument that must be a number. Throws an InputError if it is not.
    double number(std::string_view argument) const;
    /// Runs each cell, laid over `knobs`, and answers in the same order.
    std::vector<BatchPtr> run(const std::vector<KnobValues>& cells, bool withDetail = false) const;
};

/// A quantity that takes more than one metric's statistic: a share pooled over a grid, say.
/// A study's file provides it.
struct Measure {
    std::string name;
    /// Does the runs. The estimator must own what it reads.
    std::function<Estimator(const MeasureContext&)> prepare;
};

} // namespace soundcheck
