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

bool aimsAt(const Creature& one, Handle other)
{
    return one.target == Target{Target::Creature, other};
}

double roomBetween(double body, double otherBody)
{
    return roomShare * (body + otherBody) + roomGap;
}

/// `first` and `second` are places in State::fine.
void makeRoom(Run& run, int first, int second, double squared, double room)
{
    const std::vector<Handle>& fine = run.state.fine;
    Creature& a = run.creature(fine[first]);
    Creature& b = run.creature(fine[second]);
    const double away = std::sqrt(squared);
    // Two on one point part in a direction of their own, so that a heap spreads into a disc.
    const Point apart = away > 0 ? (a.position - b.position) * (1 / away) : heading(first + second);
    const Point crowding = apart * std::max(0.0, 1 - away / run.metres(crowdingRadius));
    if (!aimsAt(a, fine[second])) {
        a.crowding += crowding;
    }
    if (!aimsAt(b, fine[first])) {
        b.crowding += crowding * -1;
    }
    if (away < room) {
        run.pushes[first] += apart * ((room - away) / 2);
        run.pushes[second] += apart * ((away - room) / 2);
    }
}

/// Lists the fine from west to east. The last step's order is nearly right, so it is mended.
void lineUp(Run& run)
{
    const std::vector<Handle>& fine = run.state.fine;
    std::vector<Bulk>& bulks = run.bulks;
    if (bulks.size() != fine.size()) {
        bulks.resize(fine.size());
        for (int place = 0; place < std::ssize(fine); ++place) {
            bulks[place].place = place;
        }
    }
    for (Bulk& bulk : bulks) {
        Creature& one = run.creature(fine[bulk.place]);
        one.crowding = {};
        bulk.position = one.position;
        bulk.body = run.fighterOf(one).body;
        bulk.chasing = one.target.moves();
        bulk.takesRoom = takesRoom(one);
    }
    const auto isBefore = [](const Bulk& a, const Bulk& b) {
        return a.position.x < b.position.x || (a.position.x == b.position.x && a.place < b.place);
    };
    for (auto next = bulks.begin(); next != bulks.end(); ++next) {
        if (next != bulks.begin() && isBefore(*next, next[-1])) {
            std::rotate(std::upper_bound(bulks.begin(), next, *next, isBefore), next, next + 1);
        }
    }
}

void findPushes(Run& run)
{
    const std::vector<Bulk>& bulks = run.bulks;
    const double search = std::max(crowdingRadius, run.metres(crowdingRadius));
    double largest = 0;
    bool isAnyChasing = false;
    for (const Bulk& bulk : bulks) {
        largest = std::max(largest, bulk.takesRoom ? bulk.body : 0);
        isAnyChasing |= bulk.chasing;
    }
    for (auto one = bulks.begin(); one != bulks.end(); ++one) {
        if (!one->takesRoom) {
            continue;
        }
        const double edge =
            one->position.x + (isAnyChasing ? search : roomBetween(one->body, largest));
        for (auto other = one + 1; other != bulks.end() && other->position.x <= edge; ++other) {
            const double squared = distanceSquared(one->position, other->position);
            const double room = roomBetween(one->body, other->body);
            const double reach = one->chasing || other->chasing ? search : std::min(room, search);
            if (squared < reach * reach && other->takesRoom) {
                makeRoom(run, one->place, other->place, squared, room);
            }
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
    const std::vector<Handle>& fine = run.state.fine;
    const int count = static_cast<int>(fine.size());
    run.pushes.assign(count, {});
    lineUp(run);
    findPushes(run);
    for (int place = 0; place < count; ++place) {
        Creature& one = run.creature(fine[place]);
        if (run.pushes[place] != Point{} && run.state.world >= one.dugInUntil) {
            one.position += capped(run.pushes[place], easingSpeed * tickSeconds);
        }
        if (one.standing == Standing::Enraged && one.level != Legend) {
            keepOutOfCircles(run, one);
        }
    }
}

} // namespace soundcheck::full
