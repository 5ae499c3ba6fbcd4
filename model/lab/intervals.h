#pragma once

#include "model/api/run_result.h"

#include <span>

// The arithmetic of intervals. `risk` is the chance that one misses the truth, on either side.
namespace soundcheck {

struct Interval {
    double low = missing;
    double high = missing;
};

struct Moments {
    int count = 0;
    double mean = missing;
    double sd = missing;
    double skew = 0;
};

/// Missing values are left out.
Moments momentsOf(std::span<const double> values);

/// Student's t.
double criticalValue(int count, double risk);
/// Student's interval, stretched on the side of the longer tail by Hall's transformation.
Interval meanInterval(const Moments& moments, double risk);
/// Clopper and Pearson's, which never misses more often than it says.
Interval rateInterval(double hits, double runs, double risk);
/// Bonett and Price's, for a rate that `rose` in some pairs of runs and `fell` in others.
Interval pairedRateInterval(int rose, int fell, int pairs, double risk);
/// The commonest that a kind of run can be, if none has been seen in so many.
double unseenShare(int runs, double risk);

} // namespace soundcheck
