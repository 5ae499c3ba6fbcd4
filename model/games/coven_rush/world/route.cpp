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
    double distance = 0;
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
    std::vector<Stop> stops;
    stops.resize(forest.areaCount() - 1);
    for (int place = 0; place < std::ssize(stops); ++place) {
        stops[place].area = place + (place >= forest.home() ? 1 : 0);
        stops[place].distance = length(forest.area(stops[place].area).spot);
    }
    keepLeast(stops, count, &Stop::distance);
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
    for (Stop& stop : ring) {
        const double turned = stop.bearing - startBearing;
        const double share = (turned < 0 ? turned + wholeCircle : turned) / wholeCircle;
        stop.wedge = std::min(wedges - 1, static_cast<int>(share * wedges));
    }
    std::ranges::stable_sort(ring, {}, &Stop::wedge);
    bool outward = true;
    for (auto first = ring.begin(); first != ring.end(); outward = !outward) {
        const auto end =
            std::ranges::upper_bound(first, ring.end(), first->wedge, {}, &Stop::wedge);
        if (!outward) {
            std::reverse(first, end);
        }
        first = end;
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
