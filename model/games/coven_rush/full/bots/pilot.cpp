#include "model/games/coven_rush/full/bots/pilot.h"

#include "model/base/portable_math.h"

#include <algorithm>
#include <cmath>

namespace soundcheck::full {
namespace {

/// On arriving she walks on to within this share of the tolerance, or these metres if fewer.
constexpr double settleShare = 0.6;
constexpr double settleMetres = 6;
/// She eases off over the last metres of a walk, so as not to overshoot.
constexpr double brakingMetres = 2;
constexpr double circleMargin = 4;
constexpr Tick pressEvery = 10;
constexpr double placingTolerance = 1;
/// Past this share of the load that brings her down, she walks instead of rising.
constexpr double flyableShare = 0.75;

constexpr Tick lookForCoastEvery = 15;
constexpr double coastMargin = 5;
constexpr double inlandSeconds = 20;

/// When no letter has reached its target for this long, something is in the way.
constexpr Tick blockedAfter = ticks(3);
constexpr double sidestepWithin = 8;
constexpr Tick patience = ticks(30);
constexpr int mostRetreats = 2;

/// The novice's unsteady hand, at one metre of error.
Point wobbleAt(double seconds)
{
    return {portable::sin(2.3 * seconds), portable::cos(1.7 * seconds)};
}

bool isFiringAt(Tick now, double share)
{
    constexpr Tick cycle = ticks(2);
    return now % cycle < share * cycle;
}

/// A sunflower spiral, whose points are about `gap` apart.
Point spiralPoint(int index, double gap)
{
    constexpr double goldenAngle = 2.39996;
    return heading(goldenAngle * index) * (0.6 * gap * std::sqrt(index));
}

} // namespace

Pilot::Pilot(const Run& pilotRun, BotMemory& pilotMemory)
    : run(pilotRun),
      state(run.state),
      witch(state.witch),
      rules(run.rules.bot),
      memory(pilotMemory),
      manner(mannerOf(rules))
{
}

bool Pilot::travel(Point goal, double tolerance)
{
    const double away = distance(witch.position, goal);
    if (away > std::min(settleMetres, settleShare * tolerance)) {
        walk(away > rules.landWithin ? roundTheCoast(goal) : goal);
    }
    if (witch.mode == Mode::Aloft) {
        controls.toggleMode = away <= rules.landWithin;
    }
    if (!witch.isLanded()) {
        return false;
    }
    const bool canFly = witch.load < flyableShare * run.rules.game.leash.weight.extreme;
    controls.toggleMode =
        away > std::max(rules.riseBeyond, tolerance) && (canFly || witch.circle != noLair);
    return away <= tolerance;
}

Point Pilot::roundTheCoast(Point goal)
{
    const Point here = witch.position;
    std::optional<Point>& inland = memory.inland;
    if (inland && (state.now >= memory.inlandUntil || isWithin(here, *inland, coastMargin))) {
        inland.reset();
    }
    const auto isSea = [&](Point offset) { return run.grounds.areaAt(here + offset) == noArea; };
    // Her next step counts too, since the tip of a bay may be narrower than the margin.
    if (!inland && state.now % lookForCoastEvery == 0 &&
        (isSea(bearing(here, goal) * coastMargin) || isSea(witch.velocity * tickSeconds))) {
        inland = here + bearing(here, {}) * (run.grounds.forest().areaWidth() / 2);
        memory.inlandUntil = after(inlandSeconds);
    }
    return inland.value_or(goal);
}

void Pilot::walk(Point goal)
{
    controls.move = capped((goal - witch.position) * (1 / brakingMetres), 1);
    if (!witch.isLanded() || state.stack.empty()) {
        return;
    }
    // In a legend's circle her posse all but stops, and its weight would hold her there.
    const int ahead = run.grounds.lairAt(witch.position + controls.move * circleMargin);
    if (ahead == noLair || ahead == run.grounds.lairAt(goal) || state.legends[ahead].isAwake()) {
        return;
    }
    const Point outward = bearing(run.grounds.lairs()[ahead].centre, witch.position);
    const Point round = sideways(outward) * (dot(sideways(outward), controls.move) < 0 ? -1 : 1);
    controls.move = witch.circle == ahead ? outward : round;
}

void Pilot::stayAloft()
{
    controls.toggleMode = witch.isLanded();
    if (witch.load > 0) {
        // Under a load she sinks unless she steers, and steering toward the pull also eases it.
        Point pull;
        for (const Handle handle : state.stack) {
            pull += unit(run.creature(handle).position - witch.position);
        }
        controls.move = bearing({}, pull);
    }
}

Handle Pilot::threatWithin(double metres) const
{
    Handle nearest = nobody;
    double nearestSquared = metres * metres;
    // Whatever is near her is played at every step.
    for (const Handle handle : state.strangers()) {
        const Creature& one = run.creature(handle);
        const double squared = distanceSquared(one.position, witch.position);
        if (squared < nearestSquared && one.isHostile() && takesPart(run, one)) {
            nearest = handle;
            nearestSquared = squared;
        }
    }
    return nearest;
}

Handle Pilot::kite()
{
    const Handle threat =
        manner.kites && witch.isLanded() ? threatWithin(rules.kiteWithin) : nobody;
    if (threat == nobody) {
        memory.threatSince = farOff;
        return nobody;
    }
    memory.threatSince = std::min(memory.threatSince, state.now);
    if (state.now < memory.threatSince + ticks(manner.hands.reaction)) {
        return nobody;
    }
    const Point from = run.creature(threat).position;
    controls.move = bearing(from, witch.position);
    if (isWithin(from, witch.position, rules.blinkWithin) && canBlink(run)) {
        // A blink goes where she aims, so for this step she aims away.
        controls.blink = true;
        controls.aim = controls.move * run.kit.blinkDistance;
        controls.fire = false;
    }
    return threat;
}

void Pilot::aimAt(const Creature& target)
{
    controls.aim = target.position - witch.position;
    controls.fire = length(controls.aim) <= rules.fireWithin * run.kit.range &&
                    isFiringAt(state.now, manner.hands.fireShare);
    if (manner.hands.aimError > 0) {
        controls.aim += wobbleAt(secondsOf(state.now)) * manner.hands.aimError;
    }
}

void Pilot::shoot(const Creature& target)
{
    Courtship& courtship = memory.courtship;
    const Point offset = target.position - witch.position;
    const double away = length(offset);
    // Letters vanish as they leave a circle.
    const bool isShutIn =
        witch.circle != noLair && run.grounds.lairAt(target.position) != witch.circle;
    const bool inRange =
        away <= rules.fireWithin * run.kit.range && takesLetters(run, target) && !isShutIn;
    aimAt(target);
    controls.fire = controls.fire && inRange;

    const bool justHit = state.world - target.letterAt <= 1;
    courtship.blockedFor = justHit || !inRange ? 0 : courtship.blockedFor + 1;
    if (courtship.blockedFor > blockedAfter) {
        const Point toward = unit(offset);
        controls.move = away > sidestepWithin ? unit(toward + sideways(toward)) : sideways(toward);
    } else if (away > rules.closeBeyond * run.kit.range || target.napping || isShutIn) {
        walk(target.position);
    }
}

void Pilot::win(Handle handle)
{
    const Creature& target = run.creature(handle);
    if (memory.courtship.creature != handle) {
        memory.courtship = {.creature = handle};
    }
    if (awaitsPickup(run, target)) {
        collect(target.position, run.rules.game.leash.runeRadius);
    } else if (witch.isLanded() && isWithin(witch.position, target.position, rules.shootReach)) {
        ++memory.courtship.spent;
        shoot(target);
        kite();
    } else {
        travel(target.position, rules.landWithin);
    }
}

bool Pilot::despairsOf(Handle handle) const
{
    const Courtship& courtship = memory.courtship;
    return courtship.creature == handle && !awaitsPickup(run, run.creature(handle)) &&
           (courtship.spent > patience || courtship.retreats >= mostRetreats);
}

void Pilot::collect(Point place, double reach)
{
    controls.collect = travel(place, reach) && press();
}

bool Pilot::press()
{
    if (state.now < memory.pressAt) {
        return false;
    }
    memory.pressAt = state.now + pressEvery;
    return true;
}

/// Whether the sigil button would put something down there, rather than pick up or be refused.
bool Pilot::isClear(Point place, double margin) const
{
    const LeashRules& leash = run.rules.game.leash;
    const double reach = leash.pickRadius + margin;
    const double spacing = std::max(leash.spacing + margin, reach);
    const auto sigilNear = [&](Handle one) {
        return isWithin(run.creature(one).sigil, place, spacing);
    };
    const auto runeNear = [&](Handle one) {
        return awaitsPickup(run, run.creature(one)) &&
               isWithin(run.creature(one).position, place, leash.runeRadius + margin);
    };
    const auto relicNear = [&](Point relic) { return isWithin(relic, place, reach); };
    return std::ranges::none_of(state.parked, sigilNear) &&
           std::ranges::none_of(state.happy, runeNear) &&
           std::ranges::none_of(state.relics, relicNear);
}

Point Pilot::clearGroundNear(Point place) const
{
    constexpr int mostTries = 200;
    const double gap = run.rules.game.leash.spacing + placingTolerance;
    for (int index = 0; index < mostTries; ++index) {
        const Point candidate = place + spiralPoint(index, gap);
        if (isClear(candidate, placingTolerance)) {
            return candidate;
        }
    }
    return place;
}

bool Pilot::putDown(Handle handle, Point place)
{
    const bool isNear = isWithin(witch.position, place, rules.landWithin);
    const bool arrived = travel(isNear ? clearGroundNear(place) : place, placingTolerance);
    // Anywhere in a circle will do, once her posse's weight holds her back.
    const bool isHeld =
        witch.load > 0 && witch.circle != noLair && witch.circle == run.grounds.lairAt(place);
    if (handle != nobody && state.stack.back() != handle) {
        controls.cycle = witch.isLanded() && press();
        return false;
    }
    controls.sigil =
        (arrived || isHeld) && !isStaggered(state) && isClear(witch.position, 0) && press();
    return controls.sigil;
}

bool awaitsPickup(const Run& run, const Creature& one)
{
    return one.standing == Standing::Happy && run.rules.game.leash.by == Leashing::Rune;
}

Point clearingOf(const Lair& lair)
{
    return lair.centre + Point{0, 0.35 * lair.radius};
}

} // namespace soundcheck::full
