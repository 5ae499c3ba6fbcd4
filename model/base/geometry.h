#pragma once

#include <cmath>

namespace soundcheck {

/// A place or an offset on the ground, in metres: x east, z south.
struct Point {
    double x = 0;
    double z = 0;

    bool operator==(const Point&) const = default;
};

inline Point operator+(Point a, Point b)
{
    return {a.x + b.x, a.z + b.z};
}

inline Point operator-(Point a, Point b)
{
    return {a.x - b.x, a.z - b.z};
}

inline Point operator*(Point a, double factor)
{
    return {a.x * factor, a.z * factor};
}

inline Point& operator+=(Point& a, Point b)
{
    a = a + b;
    return a;
}

inline double dot(Point a, Point b)
{
    return a.x * b.x + a.z * b.z;
}

inline double length(Point a)
{
    return std::sqrt(dot(a, a));
}

inline double distanceSquared(Point a, Point b)
{
    return dot(a - b, a - b);
}

inline double distance(Point a, Point b)
{
    return length(a - b);
}

/// The unit vector at an angle in radians, clockwise from east with north up.
Point heading(double angle);

} // namespace soundcheck
