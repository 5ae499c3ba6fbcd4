#include "model/world/route.h"

#include <algorithm>
#include <numbers>
#include <span>

namespace soundcheck {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;
/// The route prefers to start within this many radians clockwise of due east.
constexpr double startingArc = 0.6;

struct Stop {
    double distance = 0;
    double bearing = 0;
    int area = 0;
    int wedge = 0;
};

double bearingOf(Point point)
{
    const double angle = std::atan2(point.z, point.x);
    return angle < 0 ? angle + fullTurn : angle;
}

std::vector<Stop> stopsByDistance(const Forest& forest)
{
    std::vector<Stop> stops;
    stops.reserve(forest.areaCount());
    for (int area = 0; area < forest.areaCount(); ++area) {
        if (area != forest.home()) {
            const Point spot = forest.area(area).spot;
            stops.push_back({length(spot), bearingOf(spot), area});
        }
    }
    std::ranges::stable_sort(stops, {}, &Stop::distance);
    return stops;
}

const Stop& firstStop(const Forest& forest, std::span<const Stop> firstRing)
{
    const auto east = std::ranges::find_if(
        firstRing, [](const Stop& stop) { return stop.bearing <= startingArc; });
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
        const double share = (turned < 0 ? turned + fullTurn : turned) / fullTurn;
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
    std::vector<Stop> stops = stopsByDistance(forest);
    if (stops.empty()) {
        return {};
    }
    const Draw draw(seed, Purpose::Route);
    const int drawnRings = rules.fewestRings + draw.below(rules.mostRings - rules.fewestRings + 1);
    const std::size_t rings = std::min<std::size_t>(drawnRings, stops.size());
    const int wedges =
        rules.fewestWedges + draw.of(1).below(rules.mostWedges - rules.fewestWedges + 1);
    const auto ringAt = [&](std::size_t ring) {
        const std::size_t begin = stops.size() * ring / rings;
        return std::span(stops).subspan(begin, stops.size() * (ring + 1) / rings - begin);
    };

    const Stop first = firstStop(forest, ringAt(0));
    double bearing = first.bearing;
    for (std::size_t ring = 0; ring < rings; ++ring) {
        orderRing(ringAt(ring), bearing, wedges);
        bearing = ringAt(ring).back().bearing;
    }

    std::vector<int> route{first.area};
    route.reserve(stops.size());
    for (const Stop& stop : stops) {
        if (stop.area != first.area) {
            route.push_back(stop.area);
        }
    }
    return route;
}

} // namespace soundcheck
