#include "model/games/coven_rush/world/route.h"

#include "model/base/portable_math.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/keep_least.h"

#include <algorithm>
#include <numbers>
#include <span>

namespace soundcheck {
namespace {

constexpr double wholeCircle = 2 * std::numbers::pi;
/// The route prefers to start within this many radians clockwise of due east.
constexpr double startingArc = 0.6;

struct Stop {
    int area = 0;
    int wedge = 0;
    double bearing = 0;
};

void takeBearings(const Forest& forest, std::vector<Stop>& stops)
{
    std::vector<Point> spots(stops.size());
    std::ranges::transform(stops, spots.begin(),
                           [&](const Stop& stop) { return forest.area(stop.area).spot; });
    std::vector<double> angles(stops.size());
    portable::anglesOf(spots, angles);
    for (std::size_t index = 0; index < stops.size(); ++index) {
        stops[index].bearing = angles[index] + (angles[index] < 0 ? wholeCircle : 0);
    }
}

/// The `count` areas whose soundsystems are nearest home, nearest first.
std::vector<Stop> nearestStops(const Forest& forest, std::size_t count)
{
    using AreaAt = std::pair<double, int>; // Its distance, and then its index.
    std::vector<AreaAt> nearest(forest.areas().size());
    for (int area = 0; area < std::ssize(nearest); ++area) {
        nearest[area] = {length(forest.area(area).spot), area};
    }
    nearest.erase(nearest.begin() + forest.home());
    keepLeast(nearest, count, &AreaAt::first);
    std::vector<Stop> stops(count);
    std::ranges::transform(nearest, stops.begin(),
                           [](const AreaAt& at) { return Stop{at.second}; });
    takeBearings(forest, stops);
    return stops;
}

Stop firstStop(const Forest& forest, std::span<const Stop> firstRing)
{
    const auto east = std::ranges::find_if(
        firstRing, [&](const Stop& stop) { return stop.bearing <= startingArc; });
    if (east != firstRing.end()) {
        return *east;
    }
    const std::vector<int> besideHome = forest.neighbours(forest.home());
    return *std::ranges::min_element(firstRing, {}, [&](const Stop& stop) {
        return std::pair(std::ranges::count(besideHome, stop.area) == 0, stop.bearing);
    });
}

/// Puts a ring, which is in order of distance, into walking order.
void orderRing(std::span<Stop> ring, double startBearing, int wedges)
{
    std::vector<int> places(wedges); // Where each wedge's next stop goes, once they are counted.
    for (Stop& stop : ring) {
        const double turned = stop.bearing - startBearing;
        const double share = (turned + wholeCircle * static_cast<int>(turned < 0)) / wholeCircle;
        stop.wedge = std::min(wedges - 1, static_cast<int>(share * wedges));
        ++places[stop.wedge];
    }
    // The route goes out along one wedge, and back in along the next that has any stops.
    std::vector<int> ways(wedges);
    int way = 1;
    int first = 0;
    for (int wedge = 0; wedge < wedges; ++wedge) {
        const int count = places[wedge];
        places[wedge] = way > 0 ? first : first + count - 1;
        ways[wedge] = way;
        first += count;
        way = count > 0 ? -way : way;
    }
    for (const Stop& stop : std::vector(ring.begin(), ring.end())) {
        ring[places[stop.wedge]] = stop;
        places[stop.wedge] += ways[stop.wedge];
    }
}

} // namespace

std::vector<int> spiralRoute(const Forest& forest, const WaveRules& rules, Seed seed)
{
    return spiralRoute(forest, rules, seed, forest.areaCount());
}

std::vector<int> spiralRoute(const Forest& forest, const WaveRules& rules, Seed seed,
                             std::size_t fewest)
{
    const std::size_t allStops = forest.areaCount() - 1;
    if (allStops == 0) {
        return {};
    }
    const Draw draw(seed, Purpose::Route);
    const int drawnRings = rules.fewestRings + draw.below(rules.mostRings - rules.fewestRings + 1);
    const std::size_t allRings = std::min<std::size_t>(drawnRings, allStops);
    const int wedges =
        rules.fewestWedges + draw.of(1).below(rules.mostWedges - rules.fewestWedges + 1);
    const auto stopsBefore = [&](std::size_t ring) { return allStops * ring / allRings; };
    std::size_t rings = 1;
    while (rings < allRings && stopsBefore(rings) < fewest) {
        ++rings;
    }

    std::vector<Stop> stops = nearestStops(forest, stopsBefore(rings));
    const auto ringAt = [&](std::size_t ring) {
        return std::span(stops).first(stopsBefore(ring + 1)).subspan(stopsBefore(ring));
    };
    const Stop first = firstStop(forest, ringAt(0));
    Stop last = first;
    for (std::size_t ring = 0; ring < rings; ++ring) {
        orderRing(ringAt(ring), last.bearing, wedges);
        last = ringAt(ring).back();
    }

    std::vector<int> route;
    route.reserve(stops.size());
    route.push_back(first.area);
    for (const Stop& stop : stops) {
        if (stop.area != first.area) {
            route.push_back(stop.area);
        }
    }
    return route;
}

} // namespace soundcheck
