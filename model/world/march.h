#pragma once

#include "model/base/geometry.h"
#include "model/base/random.h"
#include "model/knobs/rules.h"
#include "model/world/exact.h"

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
        return walked >= steps ? metres : stride * static_cast<double>(walked);
    }
    Point after(Step walked) const { return from + direction * covered(walked); }
};

Walk planWalk(Point from, Point target, double strikingDistance, double stride);

/// Whether a marcher ends its walk a hair out of reach (`sim.stallChance`). Creatures that began on
/// one point with one level pass the same `marcher`, and so share the draw.
bool stallsAfter(const Walk& walk, const Rules& rules, Seed seed, std::uint64_t marcher,
                 std::uint64_t targetArea);

/// Metres a second for an enemy that is not a legend. `pace` is its own and its species' factor.
double marchSpeed(const Rules& rules, double pace);
double speciesPace(const Rules& rules, int species);
/// For the young and adults.
double reachOf(const Rules& rules, Reach kind, Level level);

} // namespace soundcheck
