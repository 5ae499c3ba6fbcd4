#pragma once

#include "model/api/description.h"
#include "model/lab/running/batch.h"

#include <span>

namespace soundcheck {

/// One figure of each run, with all that decides how such figures may be judged.
struct Observations {
    std::vector<double> values; ///< `missing` where the run failed or the thing never happened.
    std::vector<int> failed;    ///< The runs that failed, in order.
    int cutShort = 0;           ///< Runs whose true value may be higher, because of the cap,
    int overstated = 0;         ///< and those whose true value may be lower.
    bool allCapped = false;
    double always = 0;        ///< For a rate, its value when it happened. Otherwise 0.
    double toPercent = 0;     ///< What makes a percentage of it, if it is shown as one.
    bool neverIsLate = false; ///< A missing value is a time that never came.
    bool mayBeTime = false;   ///< It states no kind, so a missing value may be that too.
    bool mayBeNegative = true;
    bool paired = true; ///< Another preset's run of the same seed shares its luck.
    /// More seeds than these may be a second look at the question. 0 where nobody can look again.
    int usualSeeds = 0;
    /// The batches that it was read from. Two with the same sources cannot differ.
    std::vector<const Batch*> sources;
};

/// For a category, every value is missing: see observeShare().
Observations observe(const Batch& batch, const ModelDescription& model, int metric);
/// Whether each run's category is the one with this code.
Observations observeShare(const Batch& batch, const ModelDescription& model, int metric,
                          double code);
/// One player's figure less another's, seed by seed.
Observations observeGap(Observations played, const Observations& weaker);

/// Whether every value that is present is 0 or `always`.
bool isYesOrNo(std::span<const double> values, double always = 1);
/// Makes a rate of each metric that states no kind and is only ever 0 or 1 in these runs.
void inferRates(std::vector<MetricInfo>& metrics, std::span<const BatchPtr> batches);

/// "%" for a rate, or else the metric's own.
std::string unitOf(const MetricInfo& metric);
/// How the run ended, if it neither failed nor reached the cap and its game says.
RunEnding endingOf(const Batch& batch, int run, const ModelDescription& model);
/// Nothing if the run came to an end of its own, and its game does not say which.
std::optional<bool> wasLost(const Batch& batch, int run, const ModelDescription& model);
/// Null unless the metric is a category and the run has a value of it.
const std::string* categoryOf(const Batch& batch, int run, const ModelDescription& model,
                              int metric);

} // namespace soundcheck
