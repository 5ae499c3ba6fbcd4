#include "model/lab/intervals.h"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace soundcheck {
namespace {

/// Reports ask for thousands of quantiles, and long doubles would make each five times as dear.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

/// Where a quantile of Student's t lies once the skew of the mean is allowed for.
double skewed(double quantile, double lean)
{
    constexpr double negligible = 1e-9;
    return std::abs(lean) < negligible
               ? quantile
               : (std::cbrt(1 + 6 * lean * (quantile - lean)) - 1) / (2 * lean);
}

} // namespace

Moments momentsOf(std::span<const double> values)
{
    auto known = values | std::views::filter([](double value) { return !std::isnan(value); });
    Moments moments;
    // Measured from the first value, equal values give exactly themselves and no spread.
    double sum = 0;
    for (const double value : known) {
        sum += value - known.front();
        ++moments.count;
    }
    if (moments.count == 0) {
        return moments;
    }
    moments.mean = known.front() + sum / moments.count;
    double squares = 0;
    double cubes = 0;
    for (const double value : known) {
        const double apart = value - moments.mean;
        squares += apart * apart;
        cubes += apart * apart * apart;
    }
    if (moments.count > 1) {
        moments.sd = std::sqrt(squares / (moments.count - 1));
        const double skew = cubes / moments.count / (moments.sd * moments.sd * moments.sd);
        moments.skew = std::isfinite(skew) ? skew : 0;
    }
    return moments;
}

double criticalValue(int count, double risk)
{
    if (count < 2) {
        return missing;
    }
    const boost::math::students_t_distribution<double, InDoubles> distribution(count - 1);
    return boost::math::quantile(boost::math::complement(distribution, risk / 2));
}

Interval meanInterval(const Moments& moments, double risk)
{
    if (moments.count < 2) {
        return {};
    }
    const double critical = criticalValue(moments.count, risk);
    const double error = moments.sd / std::sqrt(moments.count);
    const double lean = moments.skew / (6 * std::sqrt(moments.count));
    // On few runs, one outlier takes the transformation past the range in which it holds.
    const auto reach = [critical](double stretched) {
        return std::clamp(stretched, critical, 2 * critical);
    };
    return {moments.mean - error * reach(skewed(critical, lean)),
            moments.mean + error * reach(-skewed(-critical, lean))};
}

Interval rateInterval(double hits, double runs, double risk)
{
    using Binomial = boost::math::binomial_distribution<double, InDoubles>;
    return {Binomial::find_lower_bound_on_p(runs, hits, risk / 2),
            Binomial::find_upper_bound_on_p(runs, hits, risk / 2)};
}

Interval pairedRateInterval(int rose, int fell, int pairs, double risk)
{
    const double count = pairs + 2.0;
    const double change = (rose - fell) / count;
    const double variance = ((rose + fell + 2) / count - change * change) / count;
    const double critical = boost::math::quantile(boost::math::normal(), 1 - risk / 2);
    const double seen = static_cast<double>(rose - fell) / pairs;
    return {std::clamp(change - critical * std::sqrt(variance), -1.0, seen),
            std::clamp(change + critical * std::sqrt(variance), seen, 1.0)};
}

double unseenShare(int runs, double risk)
{
    return 1 - std::pow(risk / 2, 1.0 / runs);
}

} // namespace soundcheck
