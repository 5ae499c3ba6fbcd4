#include "model/games/coven_rush/full/rules/systems.h"

namespace soundcheck::full {
namespace {

constexpr double crowdingRadius = 7;
constexpr double easingSpeed = 6;
constexpr double roomShare = 1.3; ///< Of two bodies' radii,
constexpr double roomGap = 0.5;   ///< plus this.

bool takesRoom(const Creature& one)
{
    return one.level != Legend && one.standing != Standing::Gone &&
           one.standing != Standing::Dazed && one.phase != Phase::Tunnelling &&
           one.phase != Phase::Leaping;
}

bool isNearer(Point a, Point b, double metres)
{
    return distanceSquared(a, b) < metres * metres;
}

double roomBetween(double body, double otherBody)
{
    return roomShare * (body + otherBody) + roomGap;
}

void makeRoom(const Run& run, Bulk& a, Bulk& b)
{
    const double room = roomBetween(a.body, b.body);
    const double away = distance(a.position, b.position);
    // Two on one point part in a direction of their own, so that a heap spreads into a disc.
    const Point apart =
        away > 0 ? (a.position - b.position) * (1 / away) : heading(a.place + b.place);
    const Point crowding = apart * std::max(0.0, 1 - away / run.metres(crowdingRadius));
    if (a.quarry != b.self) {
        a.crowding += crowding;
    }
    if (b.quarry != a.self) {
        b.crowding += crowding * -1;
    }
    const Point push = apart * (std::max(0.0, room - away) / 2);
    a.push += push;
    b.push += push * -1;
}

/// Lists the fine from west to east. The last order is nearly right, so it is mended.
void lineUp(Run& run)
{
    const std::vector<Handle>& fine = run.state.fine;
    std::vector<Bulk>& bulks = run.bulks;
    std::vector<std::pair<double, int>>& line = run.line;
    if (line.size() != fine.size()) {
        line.resize(fine.size());
        for (int place = 0; place < std::ssize(fine); ++place) {
            line[place].second = place;
        }
    }
    for (auto next = line.begin(); next != line.end(); ++next) {
        const std::pair entry(run.creature(fine[next->second]).position.x, next->second);
        auto gap = next;
        for (; gap != line.begin() && entry < gap[-1]; --gap) {
            *gap = gap[-1];
        }
        *gap = entry;
    }
    bulks.resize(fine.size());
    auto bulk = bulks.begin();
    for (const auto& [x, place] : line) {
        const Creature& one = run.creature(fine[place]);
        *bulk++ = {.position = one.position,
                   .body = run.fighterOf(one).body,
                   .place = place,
                   .self = fine[place],
                   .quarry = one.target.kind == Target::Creature ? one.target.index : nobody,
                   .chasing = one.target.moves(),
                   .takesRoom = takesRoom(one)};
    }
}

void findPushes(Run& run)
{
    std::vector<Bulk>& bulks = run.bulks;
    const int count = static_cast<int>(bulks.size());
    const double search = std::max(crowdingRadius, run.metres(crowdingRadius));
    double largest = 0;
    bool isAnyChasing = false;
    for (const Bulk& bulk : bulks) {
        largest = std::max(largest, bulk.takesRoom ? bulk.body : 0);
        isAnyChasing |= bulk.chasing;
    }
    run.neighbours.resize(count);
    for (int first = 0; first < count; ++first) {
        const Bulk one = bulks[first];
        if (!one.takesRoom) {
            continue;
        }
        const double edge =
            one.position.x + (isAnyChasing ? search : roomBetween(one.body, largest));
        // Which are near is a coin toss, so they are gathered by arithmetic and not by a branch.
        int found = 0;
        for (int second = first + 1; second < count && bulks[second].position.x <= edge; ++second) {
            const Bulk& other = bulks[second];
            const double least = search * static_cast<int>(one.chasing || other.chasing);
            const double reach = std::clamp(roomBetween(one.body, other.body), least, search);
            run.neighbours[found] = second;
            found += static_cast<int>(isNearer(one.position, other.position, reach)) &
                     static_cast<int>(other.takesRoom);
        }
        for (const int second : std::span(run.neighbours).first(found)) {
            makeRoom(run, bulks[first], bulks[second]);
        }
    }
}

} // namespace

void keepOutOfCircles(const Run& run, Creature& one)
{
    const int index = run.rules.game.lairs.slow ? sleepingCircleAt(run, one.position) : noLair;
    if (index == noLair) {
        return;
    }
    // What it would have gone in, it goes round the rim instead, whichever clock it is on.
    const Lair& lair = run.grounds.lairs()[index];
    const Point outward = bearing(lair.centre, one.position);
    const double depth = 1 - distance(lair.centre, one.position) / lair.radius;
    const double way = dot(sideways(outward), one.velocity) < 0 ? -1 : 1;
    one.position = lair.centre + rotated(outward, way * depth) * lair.radius;
}

void keepApart(Run& run)
{
    lineUp(run);
    findPushes(run);
    const double share = 1.0 / run.glance;
    for (const Bulk& bulk : run.bulks) {
        Creature& one = run.creature(bulk.self);
        one.crowding = bulk.crowding;
        one.easing = run.state.world < one.dugInUntil
                         ? Point{}
                         : capped(bulk.push * share, easingSpeed * tickSeconds);
    }
}

void drift(Run& run)
{
    State& state = run.state;
    const Tick next = state.world + 1;
    state.busy.clear();
    for (const Handle handle : state.fine) {
        Creature& one = run.creature(handle);
        if (one.isAtEase() && next >= one.shovedUntil) {
            one.position += one.easing + one.glide;
        } else {
            one.position += one.easing;
            state.busy.push_back(handle);
        }
        if (one.standing == Standing::Enraged && one.level != Legend) {
            keepOutOfCircles(run, one);
        }
    }
}

} // namespace soundcheck::full
