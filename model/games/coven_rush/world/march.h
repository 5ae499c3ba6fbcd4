#pragma once

#include "model/base/geometry.h"
#include "model/base/random.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/rules/rules.h"
#include "model/games/coven_rush/world/exact.h"

#include <algorithm>

namespace soundcheck {

/// A straight walk to striking distance. Positions come from its start, and are never accumulated.
struct Walk {
    Point from;
    Point direction;
    double metres = 0;
    double stride = 0; ///< Metres a step.
    Step steps = 0;    ///< 0 for one that starts in reach, `never` for one that cannot move.

    double covered(Step walked) const
    {
        // A stride more covers all the way. Having arrived is a coin toss, so this beats a branch.
        return std::min(metres, stride * static_cast<double>(walked + Step{walked >= steps}));
    }
    Point after(Step walked) const { return from + direction * covered(walked); }
};

// These are inline because they are the siege model's innermost loop.

/// `away` is the distance between the two.
inline Walk planWalk(Point from, Point target, double away, double strikingDistance, double stride)
{
    constexpr double reachTolerance = 1e-6;
    constexpr double stepTolerance = 1e-9;
    constexpr double longestWalk = 1e15; // Steps. Anything slower never arrives.

    if (away <= strikingDistance + reachTolerance) {
        return {.from = from, .stride = stride};
    }
    const double metres = away - strikingDistance;
    const double strides = stride > 0 ? metres / stride - stepTolerance : longestWalk;
    // Rounded up by hand, since std::ceil is a long sequence on plain x86-64.
    const auto whole = static_cast<Step>(std::min(strides, longestWalk));
    const Step steps = whole + (static_cast<double>(whole) < strides ? 1 : 0);
    return {.from = from,
            .direction = (target - from) * (1 / away),
            .metres = metres,
            .stride = stride,
            .steps = steps < static_cast<Step>(longestWalk) ? steps : never};
}

inline Walk planWalk(Point from, Point target, double strikingDistance, double stride)
{
    return planWalk(from, target, distance(from, target), strikingDistance, stride);
}

/// Whether a marcher ends its walk a hair out of reach (`sim.stallChance`). Creatures that began on
/// one point with one level pass the same `marcher`, and so share the draw.
inline bool stallsAfter(const Walk& walk, const Rules& rules, Seed seed, std::uint64_t marcher,
                        std::uint64_t targetArea)
{
    const Draw draw = Draw(seed, Purpose::Stall).of(marcher).of(targetArea);
    return walk.steps > 0 && draw.chance(rules.simulation.stallChance);
}

/// Metres a second for an enemy that is not a legend. `pace` is its own and its species' factor.
double marchSpeed(const Rules& rules, double pace);
double speciesPace(const Rules& rules, int species);
/// For the young and adults.
double reachOf(const Rules& rules, Reach kind, Level level);

} // namespace soundcheck
