#pragma once

#include "model/api/description.h"
#include "model/lab/running/batch.h"

#include <span>

namespace soundcheck {

/// A mean with its 95% interval. What cannot be known from so few values is `missing`.
struct Summary {
    int count = 0;  ///< Values that were present,
    int absent = 0; ///< and runs in which the thing never happened.
    double mean = missing;
    double low = missing;
    double high = missing;
    double median = missing;
    double sd = missing;
    bool atLeast = false; ///< Some runs reached the cap, so the true mean is no lower.
};

enum class Verdict { Higher, Lower, Unclear, Identical };

/// Candidate less baseline, paired by seed.
struct Difference {
    int pairs = 0;
    double mean = missing;
    double low = missing;
    double high = missing;
    Verdict verdict = Verdict::Unclear;
    bool withinCap = false; ///< Some runs reached the cap, which may hide more.
    bool allCapped = false; ///< Every run of both did, so nothing can be said.
    /// For an unclear verdict: about how many seeds would settle a difference of this size.
    std::optional<int> seedsToSettle;
};

std::string_view nameOf(Verdict verdict);

/// Missing values are counted and left out.
Summary summarise(std::span<const double> values);
Summary summarise(const Batch& batch, const ModelDescription& model, int metric);
/// Interpolated, leaving out missing values. `share` runs from 0 to 1.
double quantile(std::vector<double> values, double share);

/// The interval and the verdict are adjusted together for the number of candidates.
Difference pairedDifference(std::span<const double> baseline, std::span<const double> candidate,
                            int candidates = 1);
Difference pairedDifference(const Batch& baseline, const Batch& candidate,
                            const ModelDescription& model, int metric, int candidates = 1);

/// The difference, marked for the runs of two batches that reached the cap.
Difference censored(Difference difference, const Batch& baseline, const Batch& candidate);

/// "48.2", or "at least 48.2".
std::string meanText(const Summary& summary);
/// "47.1 to 49.3", or a dash where there is no interval.
std::string intervalText(double low, double high);

} // namespace soundcheck
