#pragma once

#include "model/lab/observations.h"

namespace soundcheck {

/// A mean with its 95% interval. What cannot be known from so few values is `missing`.
struct Summary {
    int count = 0;  ///< Values that were present,
    int absent = 0; ///< and runs that failed or in which the thing never happened.
    double mean = missing;
    double low = missing;
    double high = missing;
    double median = missing;
    double sd = missing;
    bool atLeast = false;   ///< Some runs reached the cap, so the true mean is no lower.
    bool withinCap = false; ///< The cap may hide a lower mean too, as when it is a gap.
    double toPercent = 0;   ///< For a rate: what makes a percentage of these figures.
};

enum class Verdict { Higher, Lower, Unclear, Identical };

/// Candidate less baseline.
struct Difference {
    int pairs = 0; ///< The seeds that gave a result for both.
    double mean = missing;
    double low = missing;
    double high = missing;
    Verdict verdict = Verdict::Unclear;
    bool withinCap = false; ///< Some runs reached the cap, which may hide more.
    bool allCapped = false; ///< Every run of both did, so nothing can be said.
    /// For an unclear verdict: about how many seeds would settle a difference of this size.
    std::optional<int> seedsToSettle;
    bool atLeast = false; ///< The cap, or a time that never came, can hide only a higher figure,
    bool atMost = false;  ///< or only a lower one.
    int failed = 0;       ///< Seeds with a failed run. The interval allows for what they hid.
    double toPercent = 0; ///< For a rate: what makes percentage points of these figures.
};

std::string_view nameOf(Verdict verdict);

/// Higher or lower, and so more than noise.
inline bool isClear(const Difference& difference)
{
    return difference.verdict == Verdict::Higher || difference.verdict == Verdict::Lower;
}

/// Missing values are counted and left out.
Summary summarise(const Observations& runs);
Summary summarise(std::span<const double> values);
Summary summarise(const Batch& batch, const ModelDescription& model, int metric);
/// Interpolated, leaving out missing values. `share` runs from 0 to 1.
double quantile(std::vector<double> values, double share);

/// The chance of a false verdict on up to the usual number of seeds. What is left of 5% is kept
/// for looking again with more.
constexpr double firstLookRisk = 0.03;

/// `claims` share the chance of a false verdict: candidates, times any other choices.
Difference differenceBetween(const Observations& baseline, const Observations& candidate,
                             double claims = 1);
Difference pairedDifference(std::span<const double> baseline, std::span<const double> candidate,
                            double claims = 1);
Difference pairedDifference(const Batch& baseline, const Batch& candidate,
                            const ModelDescription& model, int metric, double claims = 1);

// Figures as people read them: rates as percentages, and with the digits that an interval needs.

/// "12.5 minutes" or "40%", or the figure alone if there is no unit.
std::string withUnit(const std::string& figure, const std::string& unit);
/// As roundedNumber(), with more decimals if a range so wide would otherwise be lost.
std::string numberWithin(double value, double width);
/// "48.2", "at least 48.2 minutes" or "95%".
std::string meanText(const Summary& summary, const std::string& unit = {});
/// "+3.1", "at least +69.9 minutes" or "−12 points".
std::string meanText(const Difference& difference, const std::string& unit = {});
/// "47.1 to 49.3", or a dash where there is no interval.
std::string intervalText(double low, double high);
/// The same, or "67.7 or more" where the cap leaves a side open.
std::string intervalText(const Summary& summary);
std::string intervalText(const Difference& difference);

} // namespace soundcheck
