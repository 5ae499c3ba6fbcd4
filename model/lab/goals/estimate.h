#pragma once

#include "model/lab/goals/statistic.h"

#include <vector>

namespace soundcheck {

/// One metric of a batch, run by run.
struct Sample {
    std::vector<double> values;        ///< `missing` where the thing never happened.
    std::vector<unsigned char> capped; ///< For each run.
    bool censored = false;             ///< A capped run's value is only a lower bound.
    bool neverIsLate = false; ///< A missing value is a time that never came, and later than any.
    double always = 0;        ///< For a rate, its value when it happened.
    std::vector<RunEnding> endings; ///< For each run. With none, a run that is not capped is lost.
};

/// A figure with its 95% interval. A side that the runs leave open is infinite, and so is a time
/// that never comes.
struct Estimate {
    double value = missing;
    double low = missing;
    double high = missing;
    int absent = 0;       ///< Seeds on which the thing never happened.
    bool atLeast = false; ///< Runs that reached the cap may hide a higher figure,
    bool atMost = false;  ///< or a lower one.
};

/// As summarise() for a mean, order statistics for a percentile, and Clopper-Pearson for a share.
/// Unless they are times that never came, a mean or a percentile leaves out missing values, and in
/// a share they are runs that fail the test.
Estimate estimateOf(const GoalStatistic& statistic, const Sample& sample);

// These two pair the samples by seed. They recover each side's variance from its own interval and
// allow for the correlation (MOVER), which for a ratio of means is Fieller's interval. A difference
// of means is a comparison's.

Estimate differenceOf(const GoalStatistic& statistic, Sample subject, Sample reference);
/// Open on both sides if the reference's interval holds zero.
Estimate ratioOf(const GoalStatistic& statistic, Sample subject, Sample reference);

/// The fewest values that close the statistic's interval on both sides.
int fewestSeedsFor(const GoalStatistic& statistic);

} // namespace soundcheck
