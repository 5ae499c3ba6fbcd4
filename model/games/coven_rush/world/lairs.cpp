#include "model/games/coven_rush/world/lairs.h"

#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/population.h"

#include <numbers>

namespace soundcheck {
namespace {

constexpr int lairCandidates = 9;
/// In area widths: how far from its site a point of an area is looked for.
constexpr double lairSearch = 0.75;

} // namespace

bool hasLegend(const Rules& rules, const Forest& forest, int area)
{
    return area == forest.home() ? rules.legends.atHome : forest.area(area).hasLegend;
}

Point lairOf(const Rules& rules, const Forest& forest, Seed seed, int area)
{
    const LegendRules& legends = rules.legends;
    const Point site = forest.area(area).site;
    const Draw draw = Draw(seed, Purpose::Lair).of(forest.area(area).key());
    if (area == forest.home() || legends.lair == LairRule::Near) {
        const double away = area == forest.home() ? legends.homeDistance
                                                  : legends.lairDistance * forest.areaWidth();
        return site + heading(draw.between(0, 2 * std::numbers::pi)) * away;
    }
    Point farthest = site;
    for (int candidate = 0; candidate < lairCandidates; ++candidate) {
        const Point point =
            pointInArea(forest, area, lairSearch * forest.areaWidth(), draw.of(candidate));
        if (distanceSquared(point, site) > distanceSquared(farthest, site)) {
            farthest = point;
        }
    }
    return farthest;
}

} // namespace soundcheck
