#pragma once

#include "model/games/coven_rush/world/forest.h"

#include <span>

namespace soundcheck {

/// A creature that is there when the run begins.
struct Resident {
    Level level = Baby;
    int number = 0; ///< Among its area's residents of that level.
    Point position;
    double pace = 1; ///< Its own factor times its species'.
};

/// How many of a species stand in for one of strength 1, with the world's count multiplier.
double countScale(const Rules& rules, int species);

int startingCount(const Rules& rules, const Area& area, Level level);
/// An area's residents of `lowest` level and above, in order of level.
std::vector<Resident> residentsOf(const Rules& rules, const Forest& forest, Seed seed, int area,
                                  Level lowest = Baby);
/// A random point of an area's own ground within `radius` of its site, or else the site.
Point pointInArea(const Forest& forest, int area, double radius, const Draw& draw);
Point pointInDisc(Point centre, double radius, const Draw& draw);

/// How many creatures a wild area gains at a wave.
int growthAt(const GrowthRules& growth, double scale, int wave);
/// The level of one of them.
Level grownLevel(const GrowthRules& growth, Seed seed, const Area& area, int wave, int number);
/// All that it has gained, by level, given the rule in force at each wave so far.
std::array<int, 3> grownCounts(std::span<const GrowthRules> byWave, double scale, Seed seed,
                               const Area& area);

/// Throws an InputError if the rules would make more creatures than a run may hold.
void checkCreatureLimit(const Rules& rules);
/// The same for a count that only a run can know. `cause` says what to lower.
void checkCreatureCount(double count, std::string_view cause);

} // namespace soundcheck
