#pragma once

#include "model/api/run_result.h"
#include "model/lab/cholesky.h"
#include "model/lab/tune/dial.h"

namespace soundcheck {

/// A setting, as Dial::placeIn() gives it for each dial.
using Place = std::vector<double>;

/// Each dial counts by its steepness, if those are given.
double distanceSquared(const Place& a, const Place& b, std::span<const double> steepness = {});

/// A goal's figure at one setting.
struct Sighting {
    Place place;
    /// Two with the same first seed share the luck of the seeds that both played.
    int firstSeed = 0;
    int seeds = 0;
    double value = 0;
    double spread =
        missing; ///< The standard deviation of one run, as the figure's interval shows it.
};

/// What is known of the figure that endless seeds would give.
struct Belief {
    double value = missing;
    double error = missing;  ///< Its standard deviation,
    double spread = missing; ///< and that of one run.
};

/// One goal's figure as a function of the knobs: a Gaussian process, fitted to every sighting. It
/// learns how far each knob matters, how rough the function is, and how much of the luck is shared
/// by paired seeds. A figure that is always positive is fitted by its logarithm.
class Surface {
public:
    /// The dials must outlive it.
    explicit Surface(const std::vector<Dial>& dials);

    void fit(std::vector<Sighting> sightings, bool mayTakeLogarithm);
    /// Missing if there is no sighting.
    Belief beliefAt(const Place& place) const;

private:
    /// The process's own parameters.
    struct Shape {
        double bending = 0; ///< These three are variances.
        double slope = 0;
        double roughness = 0;
        double sharedLuck = 0;         ///< From 0 to 1.
        std::vector<double> steepness; ///< By dial.
    };

    Shape shapeFrom(std::span<const double> tuning) const;
    void learnShape();
    double covariance(const Place& a, const Place& b) const;
    /// Returns how unlikely the sightings are under the present shape.
    double solve();
    double spreadAt(const Place& place) const;

    const std::vector<Dial>* m_dials;
    std::vector<Sighting> m_sightings; ///< On the fitted scale.
    std::vector<double> m_spreads;     ///< Each one's, evened out among its neighbours.
    bool m_isLogarithmic = false;
    double m_centre = 0;
    double m_variance = 1;

    std::vector<double> m_tuning; ///< The shape, as a place in the unit cube.
    std::size_t m_learntFrom = 0;
    Shape m_shape;
    Cholesky m_covariances;
    std::vector<double> m_whitenedValues;
};

} // namespace soundcheck
