#pragma once

#include "model/base/geometry.h"

#include <algorithm>
#include <cstdint>
#include <numbers>

// The full rules' clock, and the geometry of moving about.
namespace soundcheck::full {

/// A count of steps. As a moment, tick n is the state after n steps.
using Tick = std::int32_t;

constexpr int ticksPerSecond = 60;
constexpr double tickSeconds = 1.0 / ticksPerSecond;
/// Beyond any run, with room to add and subtract.
constexpr Tick farOff = 500'000'000;
constexpr Tick longAgo = -farOff;

/// The nearest whole number of steps. `seconds` is not negative.
constexpr Tick ticks(double seconds)
{
    const double halfSteps = std::min<double>(2 * seconds * ticksPerSecond, farOff);
    return (static_cast<Tick>(halfSteps) + 1) / 2;
}

constexpr double secondsOf(Tick count)
{
    return static_cast<double>(count) / ticksPerSecond;
}

constexpr double fullTurn = 2 * std::numbers::pi;

constexpr double radians(double degrees)
{
    return degrees * fullTurn / 360;
}

/// A unit vector, or nothing for an offset of no length.
inline Point unit(Point offset)
{
    const double size = length(offset);
    return size > 1e-9 ? offset * (1 / size) : Point{};
}

/// A unit vector, which is east if the two are the same place.
inline Point bearing(Point from, Point to)
{
    const Point direction = unit(to - from);
    return direction == Point{} ? Point{1, 0} : direction;
}

inline Point capped(Point offset, double most)
{
    const double squared = dot(offset, offset);
    return squared > most * most ? offset * (most / std::sqrt(squared)) : offset;
}

inline bool isWithin(Point a, Point b, double metres)
{
    return distanceSquared(a, b) <= metres * metres;
}

/// A quarter turn clockwise, with north up.
inline Point sideways(Point direction)
{
    return {-direction.z, direction.x};
}

inline Point rotated(Point direction, double angle)
{
    const Point turn = heading(angle);
    return direction * turn.x + sideways(direction) * turn.z;
}

/// The most that something may turn by, with its trigonometry worked out once.
struct Turn {
    explicit Turn(double mostAngle = 0)
        : isAny(mostAngle >= fullTurn / 2),
          clockwise(heading(mostAngle))
    {
    }

    bool isAny;
    Point clockwise;
};

/// One unit vector, turned toward another.
inline Point turnedToward(Point direction, Point wanted, const Turn& most)
{
    if (most.isAny || dot(direction, wanted) >= most.clockwise.x) {
        return wanted;
    }
    const Point side = sideways(direction);
    const double sine = dot(side, wanted) < 0 ? -most.clockwise.z : most.clockwise.z;
    return unit(direction * most.clockwise.x + side * sine);
}

/// The share of the way from `from` to `to` that comes nearest to a point.
inline double shareNearest(Point from, Point to, Point point)
{
    const double squared = distanceSquared(from, to);
    return squared > 0 ? std::clamp(dot(point - from, to - from) / squared, 0.0, 1.0) : 0;
}

inline bool passesWithin(Point from, Point to, Point point, double metres)
{
    return isWithin(from + (to - from) * shareNearest(from, to, point), point, metres);
}

} // namespace soundcheck::full
