#pragma once

#include "model/lab/statistics.h"

// The arithmetic of ranking, for any noisy function. An output is one value for each paired seed,
// and may hold `missing`.
namespace soundcheck {

using SeedValues = std::vector<double>;

/// One of Morris's elementary effects: the change that a factor's whole range would make, at the
/// rate of one step.
struct ElementaryEffect {
    double value = missing;
    double error = missing; ///< Its standard error over the seeds.
    int seeds = 0;
    bool changedARun = false;
};

/// `share` is the part of its range that the factor moved by. It is negative for a step down.
ElementaryEffect elementaryEffect(const SeedValues& before, const SeedValues& after, double share);

enum class Influence {
    Clear,    ///< More than the seeds' luck could give.
    InNoise,  ///< It changes runs, but by no more than luck could.
    None,     ///< Every run was the same.
    Untested, ///< No step could be played and measured.
};

std::string_view nameOf(Influence influence);

/// What Morris's screening says of one factor.
struct Screening {
    Influence influence = Influence::Untested;
    Summary size;           ///< Of the effects without their signs: μ*.
    Summary effect;         ///< With their signs: μ, and σ as its `sd`.
    double noise = missing; ///< The size that the seeds' luck alone would give.

    /// 1 if raising the factor nearly always raises the output, -1 if it lowers it, or else 0.
    int direction() const;
};

/// The test against noise is adjusted for the number of factors.
Screening screen(std::span<const ElementaryEffect> effects, int factors);

/// Evenly spread points in the unit cube, from Sobol's sequence after its first `skipped`.
std::vector<std::vector<double>> spreadPoints(int count, int dimensions, int skipped = 0);

/// The outputs at two independent points, and at the first with each factor in turn taken from the
/// second. All are on the same seeds, which no other row uses.
struct SobolRow {
    SeedValues first;
    SeedValues second;
    std::vector<SeedValues> mixed; ///< By factor.
};

/// A part of the variance, with its 95% interval.
struct VarianceShare {
    double value = missing;
    double low = missing;
    double high = missing;
};

struct SobolIndices {
    std::vector<VarianceShare> alone; ///< First-order indices, by factor.
    std::vector<VarianceShare> total; ///< With the factor's interactions.
    double factorSd = missing;        ///< The spread of the mean output that the factors make,
    double seedSd = missing;          ///< and of one run about that mean.
    int rows = 0;                     ///< That could be used.
};

/// The indices of the mean over seeds, by Saltelli's and Jansen's estimators, with the seeds' noise
/// taken out of each.
SobolIndices sobolIndices(std::span<const SobolRow> rows, int factors);

} // namespace soundcheck
