#include "model/lab/tune/surface.h"

#include "model/base/portable_math.h"
#include "model/lab/intervals.h"
#include "model/lab/tune/minimise.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// What is expected of one parameter before any sighting: a logarithm, give or take so much.
struct Prior {
    double middle = 0;
    double deviation = 1;
};

// Variances are against that of all the sightings.
constexpr auto shapePriors = std::to_array<Prior>({{-1, 2}, {0, 1.5}, {-8, 3}, {0, 3}});
constexpr Prior steepnessPrior{0.4, 0.9};
/// The unit cube spans so many deviations of each.
constexpr double priorSpan = 7;
constexpr int callsPerParameter = 25;
/// The shape is learnt again once there are this many times the sightings.
constexpr double growthToRelearn = 1.15;
constexpr double levelVariance = 4;
/// It keeps the equations solvable where runs have no luck at all.
constexpr double leastNoise = 1e-9;

double deviationsAt(double tuning)
{
    return (tuning - 0.5) * priorSpan;
}

} // namespace

Surface::Surface(const std::vector<Dial>& dials)
    : m_dials(&dials),
      m_tuning(shapePriors.size() + dials.size(), 0.5)
{
}

Surface::Shape Surface::shapeFrom(std::span<const double> tuning) const
{
    const auto parameter = [&](std::size_t index) {
        const Prior& prior = index < shapePriors.size() ? shapePriors[index] : steepnessPrior;
        return portable::exp(prior.middle + prior.deviation * deviationsAt(tuning[index]));
    };
    Shape shape{m_variance * parameter(0), m_variance * parameter(1), m_variance * parameter(2),
                parameter(3) / (1 + parameter(3))};
    for (std::size_t index = shapePriors.size(); index < tuning.size(); ++index) {
        shape.steepness.push_back(parameter(index));
    }
    return shape;
}

double distanceSquared(const Place& a, const Place& b, std::span<const double> steepness)
{
    double sum = 0;
    for (std::size_t dial = 0; dial < a.size(); ++dial) {
        // Any two options are as far apart as a slider's ends.
        const double apart =
            std::min(1.0, std::abs(a[dial] - b[dial])) * (steepness.empty() ? 1 : steepness[dial]);
        sum += apart * apart;
    }
    return sum;
}

/// A level, a slope along each slider, Matérn's bending and a roughness of each setting's own.
double Surface::covariance(const Place& a, const Place& b) const
{
    double slopes = 0;
    for (std::size_t dial = 0; dial < a.size(); ++dial) {
        slopes += (*m_dials)[dial].isOrdered() ? 4 * (a[dial] - 0.5) * (b[dial] - 0.5) : 0;
    }
    const double apart = std::sqrt(5 * distanceSquared(a, b, m_shape.steepness));
    return levelVariance * m_variance + m_shape.slope * slopes +
           m_shape.bending * (1 + apart + apart * apart / 3) * portable::exp(-apart) +
           (apart == 0 ? m_shape.roughness : 0);
}

double Surface::solve()
{
    m_covariances = {};
    std::vector<double> values;
    for (std::size_t index = 0; index < m_sightings.size(); ++index) {
        const Sighting& one = m_sightings[index];
        std::vector<double> row(index + 1);
        for (std::size_t earlier = 0; earlier <= index; ++earlier) {
            const Sighting& other = m_sightings[earlier];
            const double shared = earlier == index                   ? 1
                                  : one.firstSeed == other.firstSeed ? m_shape.sharedLuck
                                                                     : 0;
            row[earlier] =
                covariance(one.place, other.place) +
                shared * m_spreads[index] * m_spreads[earlier] / std::max(one.seeds, other.seeds);
        }
        row.back() *= 1 + leastNoise;
        while (!m_covariances.addRow(row)) {
            row.back() *= 2;
        }
        values.push_back(one.value - m_centre);
    }
    m_whitenedValues = m_covariances.whitened(std::move(values));
    return dotProduct(m_whitenedValues, m_whitenedValues) + m_covariances.logDeterminant();
}

void Surface::learnShape()
{
    const std::size_t count = m_tuning.size();
    const auto unlikeliness = [this](std::span<const double> tuning) {
        m_shape = shapeFrom(tuning);
        double sum = solve();
        for (const double each : tuning) {
            sum += deviationsAt(each) * deviationsAt(each);
        }
        return sum;
    };
    m_tuning = minimise({.start = m_tuning,
                         .steps = std::vector(count, 0.12),
                         .tolerances = std::vector(count, 0.02),
                         .mostCalls = callsPerParameter * static_cast<int>(count)},
                        unlikeliness);
    m_learntFrom = m_sightings.size();
}

/// A few runs say little of their own spread, so it is a mean over the sightings nearby.
double Surface::spreadAt(const Place& place) const
{
    constexpr double nearby = 0.03;
    double sum = 0;
    double weights = 0;
    for (const Sighting& sighting : m_sightings) {
        if (std::isfinite(sighting.spread)) {
            const double remoteness = nearby + distanceSquared(place, sighting.place);
            const double weight = (sighting.seeds - 1) / portable::pow(remoteness, 4);
            sum += weight * sighting.spread * sighting.spread;
            weights += weight;
        }
    }
    return std::sqrt(weights > 0 ? sum / weights : m_variance);
}

void Surface::fit(std::vector<Sighting> sightings, bool mayTakeLogarithm)
{
    m_sightings = std::move(sightings);
    if (m_sightings.empty()) {
        return;
    }
    const bool wasLogarithmic = m_isLogarithmic;
    m_isLogarithmic =
        mayTakeLogarithm && std::ranges::min(m_sightings, {}, &Sighting::value).value > 0;
    std::vector<double> values;
    for (Sighting& sighting : m_sightings) {
        if (m_isLogarithmic) {
            sighting.spread /= sighting.value;
            sighting.value = portable::log(sighting.value);
        }
        values.push_back(sighting.value);
    }
    constexpr double leastVariance = 1e-12;
    const Moments moments = momentsOf(values);
    m_centre = moments.mean;
    m_variance =
        std::fmax(moments.sd * moments.sd, leastVariance * std::max(1.0, m_centre * m_centre));
    m_spreads.clear();
    for (const Sighting& sighting : m_sightings) {
        m_spreads.push_back(spreadAt(sighting.place));
    }
    if (wasLogarithmic != m_isLogarithmic ||
        static_cast<double>(values.size()) >= growthToRelearn * static_cast<double>(m_learntFrom)) {
        learnShape();
    }
    m_shape = shapeFrom(m_tuning);
    solve();
}

Belief Surface::beliefAt(const Place& place) const
{
    if (m_sightings.empty()) {
        return {};
    }
    std::vector<double> links(m_sightings.size());
    std::ranges::transform(m_sightings, links.begin(), [&](const Sighting& sighting) {
        return covariance(place, sighting.place);
    });
    links = m_covariances.whitened(std::move(links));
    const double value = m_centre + dotProduct(links, m_whitenedValues);
    const double error =
        std::sqrt(std::max(0.0, covariance(place, place) - dotProduct(links, links)));
    const double scale = m_isLogarithmic ? portable::exp(value) : 1;
    return {m_isLogarithmic ? scale : value, error * scale, spreadAt(place) * scale};
}

} // namespace soundcheck
