#include "model/games/coven_rush/full/rules/combat.h"
#include "model/games/coven_rush/rules/purpose.h"

// How each archetype moves between its attacks.
namespace soundcheck::full {
namespace {

constexpr double sprintBeyond = 30;
constexpr double backingShare = 0.4;
constexpr double windUpBraking = 40;
constexpr double darterRetreat = 25;
constexpr double darterMargin = 12;
constexpr double packRadius = 0.9; ///< As a share of the stand-off.
constexpr double packSlack = 3;    ///< How near its place it must be to strike.
constexpr Tick packPlanTime = ticks(6);
constexpr double packSpread = radians(35); ///< Between those that share one side.
constexpr double strafeShare = 0.6;
constexpr Tick strafeTime = ticks(2);
constexpr double batOrbit = 1.3; ///< As a share of its range.
constexpr double jitterShare = 0.5;
constexpr Tick jitterTime = ticks(0.4);
constexpr double crowdingShare = 0.5;

/// One creature's view of its target.
struct Approach {
    const Fighter& fighter;
    Point target;
    Point toward;
    double away = 0;
    double standOff = 0;
    double speed = 0;

    /// The fastest from which it can still stop within some metres.
    double speedFor(double metres) const
    {
        return std::min({speed, std::sqrt(2 * fighter.accel * metres), metres * ticksPerSecond});
    }

    /// The velocity that brings it to between two distances from its target.
    Point keepBetween(double near, double far, double backing) const
    {
        if (away > far) {
            return toward * speedFor(away - far);
        }
        return away < near ? toward * -std::min(speedFor(near - away), speed * backing) : Point{};
    }

    Point hold() const { return keepBetween(standOff, standOff, backingShare); }
};

/// 1 or -1, drawn afresh every so many ticks.
double whichWay(const Run& run, const Creature& one, Tick period)
{
    return run.draw(Purpose::Fighting, one).of(run.state.world / period).chance(0.5) ? 1 : -1;
}

/// The way that a target is facing, as far as a pack can tell.
Point frontOf(const Run& run, Target target, Point towardLeader)
{
    const Point moving = velocityOf(run, target);
    return isWithin(moving, {}, 1) ? towardLeader : unit(moving);
}

/// Nothing if it has no pack mate on its target.
Point packPlace(const Run& run, const Creature& one, Point target)
{
    const Creature* leader = nullptr;
    int count = 0;
    int rank = 0;
    for (const Handle handle : run.state.fine) {
        const Creature& mate = run.creature(handle);
        if (mate.species == one.species && mate.target == one.target && mate.isFighter()) {
            leader = leader ? leader : &mate;
            rank = &mate == &one ? count : rank;
            ++count;
        }
    }
    if (count < 2) {
        return {};
    }
    const Point first = bearing(target, leader->position);
    if (one.kind().is(FromBehind)) {
        const double spread = std::min(packSpread, fullTurn / count);
        return rotated(frontOf(run, one.target, first) * -1, (rank - (count - 1) / 2.0) * spread);
    }
    if (whichWay(run, *leader, packPlanTime) > 0) {
        return rotated(first, fullTurn * rank / count);
    }
    const int onItsSide = rank / 2;
    return rotated(first,
                   (rank % 2) * fullTurn / 2 + onItsSide * std::min(packSpread, fullTurn / count));
}

/// Sets `wanted`, and returns whether it is in its place.
bool huntInPack(const Run& run, Creature& one, const Approach& approach, Point& wanted)
{
    const Tick now = run.state.world;
    // Mates join a fight a few steps apart, so one that is alone soon looks again.
    const Tick period = one.place == Point{} ? jitterTime : packPlanTime;
    if (one.placedAt == longAgo || now / period != one.placedAt / period) {
        one.place = packPlace(run, one, approach.target);
        one.placedAt = now;
    }
    if (one.place == Point{}) {
        wanted = approach.hold();
        return true;
    }
    const Point offset =
        approach.target + one.place * (packRadius * approach.standOff) - one.position;
    const double off = length(offset);
    wanted = unit(offset) * approach.speedFor(off);
    return off <= run.metres(packSlack);
}

Point dart(const Run& run, const Creature& one, const Approach& approach)
{
    if (run.state.world >= one.readyAt) {
        return approach.hold();
    }
    const double retreat =
        std::max(run.metres(darterRetreat), approach.standOff + run.metres(darterMargin));
    return approach.keepBetween(retreat, retreat, 1);
}

Point keepToBand(const Run& run, const Creature& one, const Approach& approach)
{
    const Fighter& fighter = approach.fighter;
    const bool isReady = run.state.world >= one.readyAt;
    const double far = isReady ? std::min(fighter.bandFar, approach.standOff) : fighter.bandFar;
    Point wanted = approach.keepBetween(std::min(fighter.bandNear, far), far, 1);
    if (one.kind().is(Strafes) || one.kind().is(Circles)) {
        const double way = whichWay(run, one, one.kind().is(Circles) ? farOff : strafeTime);
        wanted += sideways(approach.toward) * (way * strafeShare * approach.speed);
    }
    return wanted;
}

Point swarm(const Run& run, const Creature& one, const Approach& approach)
{
    const Fighter& fighter = approach.fighter;
    const bool circlesWide = fighter.delivery == Delivery::Pulse && run.state.world < one.readyAt;
    const double orbit = circlesWide ? batOrbit * fighter.attack.range : approach.standOff;
    // Any faster, and it could not turn tightly enough to keep its orbit.
    const double round =
        std::min(strafeShare * approach.speed, std::sqrt(fighter.accel * orbit / 2));
    const Draw draw = run.draw(Purpose::Fighting, one).of(run.state.world / jitterTime).of(1);
    const Point jitter{draw.between(-1, 1), draw.of(1).between(-1, 1)};
    return approach.keepBetween(orbit, orbit, 1) +
           sideways(approach.toward) * (whichWay(run, one, farOff) * round) +
           jitter * (jitterShare * approach.speed);
}

} // namespace

void halt(const Run& run, Creature& one)
{
    accelerate(one, {}, run.thrust(windUpBraking));
}

bool manoeuvre(Run& run, Creature& one, double away)
{
    if (isDugIn(run, one)) {
        one.velocity = {};
        return true;
    }
    const Fighter& fighter = run.fighterOf(one);
    const Point target = positionOf(run, one.target);
    const double top = away > run.metres(sprintBeyond) ? fighter.sprint : fighter.speed;
    const Approach approach{.fighter = fighter,
                            .target = target,
                            .toward = away > 0 ? (target - one.position) * (1 / away) : Point{1, 0},
                            .away = away,
                            .standOff = fighter.standOff(sizeOf(run, one.target)),
                            .speed = top * speedFactor(run, one)};

    const SpeciesKind& kind = one.kind();
    Point wanted;
    bool isPlaced = true;
    if (kind.archetype == Archetype::Darter) {
        wanted = dart(run, one, approach);
    } else if (kind.archetype == Archetype::Swarmer) {
        wanted = swarm(run, one, approach);
    } else if (fighter.delivery != Delivery::Melee && fighter.delivery != Delivery::Pulse) {
        wanted = keepToBand(run, one, approach);
    } else if (kind.is(Pack)) {
        isPlaced = huntInPack(run, one, approach, wanted);
    } else {
        wanted = approach.hold();
    }
    wanted += capped(one.crowding, 1) * (crowdingShare * approach.speed);
    accelerate(one, capped(wanted, approach.speed), fighter.accel);
    return isPlaced;
}

} // namespace soundcheck::full
