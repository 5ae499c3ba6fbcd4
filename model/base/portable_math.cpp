#include "model/base/portable_math.h"

#include "model/base/wide.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace soundcheck::portable {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// A number of twice the precision: a double, and what rounding left out of it.
struct Wide {
    double high = 0;
    double low = 0;
};

constexpr Wide exactSum(double a, double b)
{
    const double sum = a + b;
    const double fromB = sum - a;
    return {sum, (a - (sum - fromB)) + (b - fromB)};
}

/// Two parts of 26 bits, whose products are exact.
constexpr Wide halvesOf(double value)
{
    const double scaled = value * (0x1p27 + 1);
    const double high = scaled - (scaled - value);
    return {high, value - high};
}

constexpr Wide exactProduct(double a, double b)
{
    const Wide x = halvesOf(a);
    const Wide y = halvesOf(b);
    const double product = a * b;
    return {product, x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

constexpr Wide operator+(Wide a, Wide b)
{
    const Wide sum = exactSum(a.high, b.high);
    return exactSum(sum.high, sum.low + a.low + b.low);
}

constexpr Wide operator*(Wide a, Wide b)
{
    const Wide product = exactProduct(a.high, b.high);
    return exactSum(product.high, product.low + a.high * b.low + a.low * b.high);
}

constexpr Wide operator/(Wide a, double divisor)
{
    const double quotient = a.high / divisor;
    return exactSum(quotient, (a + exactProduct(quotient, -divisor)).high / divisor);
}

constexpr int stepsInTurn = 128;
constexpr int stepsInQuarter = stepsInTurn / 4;
constexpr Wide stepAngle{std::numbers::pi / 64, 1.2246467991473532e-16 / 64};

constexpr Wide seriesSine(Wide angle)
{
    Wide sum;
    Wide term = angle;
    for (int power = 1; power < 40; power += 2) {
        sum = sum + term;
        term = term * angle * angle / -((power + 1) * (power + 2));
    }
    return sum;
}

constexpr std::array<Wide, stepsInTurn> stepSines = [] {
    std::array<Wide, stepsInTurn> sines{};
    for (int step = 1; step <= stepsInQuarter; ++step) {
        const Wide sine = seriesSine(stepAngle * Wide{static_cast<double>(step)});
        sines[step] = sines[stepsInTurn / 2 - step] = sine;
        sines[stepsInTurn / 2 + step] = sines[stepsInTurn - step] = {-sine.high, -sine.low};
    }
    return sines;
}();

std::int64_t nearestWhole(double value)
{
    return static_cast<std::int64_t>(value + (value < 0 ? -0.5 : 0.5));
}

/// x + x³/3 + x⁵/5 and so on, or with alternate signs if `square` is -x². For |x| up to 0.2.
[[gnu::always_inline]] inline double oddSeries(double x, double square)
{
    double sum = 0;
#pragma GCC unroll 12
    for (int power = 25; power > 1; power -= 2) {
        sum = (sum + 1.0 / power) * square;
    }
    return x + x * sum;
}

/// For a slope from 0 to 1.
[[gnu::always_inline]] inline double angleOfSlope(double slope)
{
    const auto halved = [](double tangent) {
        return tangent / (1 + std::sqrt(1 + tangent * tangent));
    };
    const double quarter = halved(halved(slope));
    return 4 * oddSeries(quarter, -quarter * quarter);
}

/// Against the nearer axis.
inline double slopeOf(double y, double x)
{
    const double across = std::abs(x);
    const double up = std::abs(y);
    return (up <= across ? up : across) / (up <= across ? across : up);
}

inline double angleInQuadrant(double y, double x, double fromNearerAxis)
{
    const double acute =
        std::abs(y) <= std::abs(x) ? fromNearerAxis : std::numbers::pi / 2 - fromNearerAxis;
    return x == 0 && y == 0 ? 0 : std::copysign(x < 0 ? std::numbers::pi - acute : acute, y);
}

double logarithm(double x)
{
    int doublings = 0;
    double fraction = std::frexp(x, &doublings);
    if (fraction < std::numbers::sqrt2 / 2) {
        fraction *= 2;
        --doublings;
    }
    const double ratio = (fraction - 1) / (fraction + 1);
    return doublings * std::numbers::ln2 + 2 * oddSeries(ratio, ratio * ratio);
}

/// e to some power, as (1 + excess) × 2 to the power of `doublings`.
struct Exponential {
    double excess = 0;
    int doublings = 0;

    double value() const { return std::ldexp(1 + excess, doublings); }
};

Exponential exponential(double x)
{
    constexpr double beyondDoubles = 800;
    constexpr Wide ln2{std::numbers::ln2, 2.3190468138462996e-17};
    if (std::isnan(x)) {
        return {x};
    }
    x = std::clamp(x, -beyondDoubles, beyondDoubles);
    const std::int64_t doublings = nearestWhole(x / ln2.high);
    const double rest =
        doublings == 0 ? x : (Wide{x} + ln2 * Wide{-static_cast<double>(doublings)}).high;
    // Its terms soon vanish for the small rates that the rules ease by.
    double sum = 0;
    double term = rest * rest / 2;
    for (int power = 3; sum + term != sum; ++power) {
        sum += term;
        term *= rest / power;
    }
    return {rest + sum, static_cast<int>(doublings)};
}

/// The angle is a whole number of steps, whose sines are known, and a small rest. `step` is that
/// number, less any whole turns.
[[gnu::always_inline]] inline SineCosine sinCosNear(double angle, double steps, int step)
{
    const Wide whole = exactProduct(-steps, stepAngle.high);
    const Wide rest = exactSum(angle + whole.high, whole.low + -steps * stepAngle.low);
    const double square = rest.high * rest.high;
    const double cosineTail =
        square * (-1.0 / 2 + square * (1.0 / 24 + square * (-1.0 / 720 + square / 40320)));
    const double sineTail =
        rest.low + rest.high * square *
                       (-1.0 / 6 + square * (1.0 / 120 + square * (-1.0 / 5040 + square / 362880)));
    const auto sineAt = [](int place) {
        return Wide{stepSines[place & (stepsInTurn - 1)].high,
                    stepSines[place & (stepsInTurn - 1)].low};
    };
    const auto sineFrom = [&](Wide sine, Wide cosine) {
        const Wide slope = exactProduct(cosine.high, rest.high);
        const Wide lead = exactSum(sine.high, slope.high);
        return lead.high + (lead.low + slope.low + sine.low + cosine.low * rest.high +
                            cosine.high * sineTail + sine.high * cosineTail);
    };
    const Wide sine = sineAt(step);
    const Wide cosine = sineAt(step + stepsInQuarter);
    return {sineFrom(sine, cosine), sineFrom(cosine, {0 - sine.high, 0 - sine.low})};
}

} // namespace

SineCosine sinCos(double angle)
{
    constexpr double widestAngle = 1e12;
    if (!(std::abs(angle) <= widestAngle)) {
        return {notANumber, notANumber};
    }
    const std::int64_t steps = nearestWhole(angle * (1 / stepAngle.high));
    return sinCosNear(angle, static_cast<double>(steps),
                      static_cast<int>(steps & (stepsInTurn - 1)));
}

SOUNDCHECK_WIDE void sinCosOfEach(std::span<const double> angles, std::span<SineCosine> results)
{
    const double* __restrict angle = angles.data();
    SineCosine* __restrict result = results.data();
    for (std::size_t index = 0; index < angles.size(); ++index) {
        const double rounded = angle[index] * (1 / stepAngle.high) + 0.5;
        const auto steps = static_cast<int>(rounded);
        const SineCosine both = sinCosNear(angle[index], steps, steps);
        result[index].sine = both.sine;
        result[index].cosine = both.cosine;
    }
}

double atan2(double y, double x)
{
    return angleInQuadrant(y, x, angleOfSlope(slopeOf(y, x)));
}

SOUNDCHECK_WIDE void anglesOf(std::span<const Point> points, std::span<double> angles)
{
    for (std::size_t index = 0; index < points.size(); ++index) {
        angles[index] = slopeOf(points[index].z, points[index].x);
    }
    for (double& angle : angles) {
        angle = angleOfSlope(angle);
    }
    for (std::size_t index = 0; index < points.size(); ++index) {
        angles[index] = angleInQuadrant(points[index].z, points[index].x, angles[index]);
    }
}

double expm1(double x)
{
    const Exponential power = exponential(x);
    return power.doublings == 0 ? power.excess : power.value() - 1;
}

// A search calls this millions of times, so its series has a fixed length and no division.
double exp(double x)
{
    constexpr double withinDoubles = 700;
    if (!(std::abs(x) < withinDoubles)) {
        return exponential(x).value();
    }
    const std::int64_t doublings = nearestWhole(x * std::numbers::log2e);
    const double rest = x - static_cast<double>(doublings) * std::numbers::ln2;
    double sum = 1;
#pragma GCC unroll 13
    for (int power = 13; power > 0; --power) {
        sum = 1 + sum * (rest * (1.0 / power));
    }
    constexpr int exponentOfOne = 1023;
    constexpr unsigned fractionBits = 52;
    return sum * std::bit_cast<double>(static_cast<std::uint64_t>(doublings + exponentOfOne)
                                       << fractionBits);
}

double log(double x)
{
    return x > 0 && std::isfinite(x) ? logarithm(x) : std::log(x);
}

double pow(double base, double exponent)
{
    constexpr double mostFactors = 64;
    if (exponent >= 0 && exponent <= mostFactors && exponent == std::floor(exponent)) {
        double product = 1;
        for (int factor = 0; factor < exponent; ++factor) {
            product *= base;
        }
        return product;
    }
    if (base == 0) {
        return exponent > 0 ? 0 : std::numeric_limits<double>::infinity();
    }
    return base > 0 ? exponential(exponent * logarithm(base)).value() : notANumber;
}

} // namespace soundcheck::portable
