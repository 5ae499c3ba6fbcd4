#include "model/lab/outliers.h"

#include "model/lab/statistics.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr std::size_t fewestPoints = 5;
constexpr std::size_t mostPointsForSlope = 200;
/// Iglewicz and Hoaglin's bound on a modified z-score.
constexpr double outlyingScore = 3.5;

double medianAmong(std::vector<double> values)
{
    return values.empty() ? 0 : quantile(std::move(values), 0.5);
}

/// The Theil-Sen slope: the median of those between pairs of points.
double robustSlope(std::span<const double> x, std::span<const double> y)
{
    const std::size_t stride = 1 + x.size() / mostPointsForSlope;
    std::vector<double> slopes;
    for (std::size_t one = 0; one < x.size(); one += stride) {
        for (std::size_t other = one + stride; other < x.size(); other += stride) {
            if (x[one] != x[other]) {
                slopes.push_back((y[other] - y[one]) / (x[other] - x[one]));
            }
        }
    }
    return medianAmong(std::move(slopes));
}

/// Each value's distance from their median, in robust standard deviations. A distance within
/// `dust` is none.
std::vector<double> robustScores(std::vector<double> values, double dust)
{
    constexpr double perMedianDistance = 1.4826;
    constexpr double perMeanDistance = 1.2533;
    const double middle = medianAmong(values);
    double total = 0;
    for (double& value : values) {
        value = std::abs(value - middle) > dust ? std::abs(value - middle) : 0;
        total += value;
    }
    // Where most values are the same, the median distance is 0.
    const double usual = medianAmong(values);
    const double deviation = usual > 0
                                 ? perMedianDistance * usual
                                 : perMeanDistance * total / static_cast<double>(values.size());
    for (double& value : values) {
        value = deviation > 0 ? value / deviation : 0;
    }
    return values;
}

} // namespace

std::vector<int> outliersAmong(std::span<const double> x, std::span<const double> y)
{
    if (x.size() < fewestPoints) {
        return {};
    }
    const double slope = robustSlope(x, y);
    std::vector<double> residuals(x.size());
    double largest = 0;
    for (std::size_t point = 0; point < x.size(); ++point) {
        residuals[point] = y[point] - slope * x[point];
        largest = std::max(largest, std::abs(y[point]));
    }
    constexpr double roundingShare = 1e-9;
    std::vector<double> scores = robustScores(std::move(residuals), roundingShare * largest);
    const std::vector<double> along = robustScores({x.begin(), x.end()}, 0);
    std::vector<int> outliers;
    for (int point = 0; point < std::ssize(scores); ++point) {
        scores[point] = std::max(scores[point], along[point]);
        if (scores[point] > outlyingScore) {
            outliers.push_back(point);
        }
    }
    std::ranges::stable_sort(outliers, std::greater(), [&](int point) { return scores[point]; });
    return outliers;
}

} // namespace soundcheck
