#pragma once

#include "model/base/geometry.h"

#include <span>

// The functions of <cmath> whose last bits differ between systems, made from the arithmetic that
// does not. Rules use these, so that one seed gives one run everywhere.
namespace soundcheck::portable {

struct SineCosine {
    double sine = 0;
    double cosine = 0;
};

/// Each is nearly always the nearest double. They are NaN beyond 1e12 radians.
SineCosine sinCos(double angle);

inline double sin(double angle)
{
    return sinCos(angle).sine;
}

inline double cos(double angle)
{
    return sinCos(angle).cosine;
}

/// The same as sinCos() for each, on the widest vector instructions that the processor has. The
/// angles lie between 0 and a million.
void sinCosOfEach(std::span<const double> angles, std::span<SineCosine> results);

/// These are good to a few units in the last place. At the origin the angle is 0.
double atan2(double y, double x);
double expm1(double x);
/// Its error grows with x, to a part in 10¹³.
double exp(double x);
double log(double x);
/// The same as atan2() for each point, in the way of sinCosOfEach().
void anglesOf(std::span<const Point> points, std::span<double> angles);
/// A whole power of up to 64 is a product, and so is exact where that is. Any other needs a base
/// that is not negative, and its error grows with the result's logarithm.
double pow(double base, double exponent);

} // namespace soundcheck::portable
