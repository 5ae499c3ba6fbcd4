#include "model/games/coven_rush/full/rules/systems.h"

namespace soundcheck::full {
namespace {

constexpr double crowdingRadius = 7;
constexpr double easingSpeed = 6;
constexpr double roomShare = 1.3; ///< Of two bodies' radii,
constexpr double roomGap = 0.5;   ///< plus this.

/// What decides whether two creatures in crowding range matter to each other. Most do not.
struct Bulk {
    double body = 0;
    bool chasing = false;
};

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
    run.scratch.clear();
    run.pushes.assign(count, {});
    std::vector<Bulk> bulks(count);
    const double search = std::max(crowdingRadius, run.metres(crowdingRadius));
    for (int place = 0; place < count; ++place) {
        Creature& one = run.creature(fine[place]);
        one.crowding = {};
        if (takesRoom(one)) {
            const Bulk own{run.fighterOf(one).body, one.target.moves()};
            bulks[place] = own;
            run.scratch.forEachWithin(one.position, search, [&](int other, double squared) {
                const double room = roomBetween(own.body, bulks[other].body);
                if (squared < room * room || own.chasing || bulks[other].chasing) {
                    makeRoom(run, place, other, squared, room);
                }
            });
            run.scratch.add(place, one.position);
        }
    }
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
