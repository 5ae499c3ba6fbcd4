#include "model/games/coven_rush/siege/narration.h"
#include "model/games/coven_rush/siege/systems.h"
#include "model/games/coven_rush/world/fighting_value.h"

namespace soundcheck::siege {
namespace {

/// Widens the circle when looking ahead, so that rounding can only make a check early.
constexpr double lookAheadMargin = 1e-3;

/// The first later step at which a walking pack could be within `radius` of a point.
Step earliestMeeting(const Pack& pack, Step now, Point centre, double radius)
{
    const Walk& walk = pack.walk;
    const Step walked = pack.walkedBy(now);
    if (walked >= walk.steps || walk.steps == never) {
        return never;
    }
    const Point offset = centre - walk.from;
    const double along = dot(offset, walk.direction);
    const double widened = radius + lookAheadMargin;
    const double halfChordSquared = widened * widened - (dot(offset, offset) - along * along);
    if (halfChordSquared < 0) {
        return never;
    }
    const double entry = along - std::sqrt(halfChordSquared);
    const double exit = along + std::sqrt(halfChordSquared);
    if (exit < walk.covered(walked) || entry > walk.metres) {
        return never;
    }
    return std::max(now + 1,
                    pack.walkStart + static_cast<Step>(std::max(0.0, entry) / walk.stride));
}

/// Whether any guard holds the pack. Adds the blows on both sides.
bool meetGuards(State& state, Pack& pack, double radius)
{
    const Point position = pack.positionAt(state.now);
    bool held = false;
    pack.hurt = 0;
    for (Guard& guard : state.guards) {
        if (distanceSquared(position, guard.position) <= radius * radius) {
            held = true;
            guard.fighting = true;
            guard.hurt += pack.blow * pack.count;
            pack.hurt += guard.blow;
        }
    }
    return held;
}

Step nextCheckFor(const State& state, const Pack& pack, double radius)
{
    Step next = never;
    for (const Guard& guard : state.guards) {
        next = std::min(next, earliestMeeting(pack, state.now, guard.position, radius));
    }
    return next;
}

void engageAt(State& state, Soundsystem& soundsystem, double radius)
{
    bool changed = false;
    for (Pack& pack : state.packsAt(soundsystem)) {
        if (!pack.isHeld && pack.nextGuardCheck > state.now) {
            continue;
        }
        const bool held = meetGuards(state, pack, radius);
        if (held != pack.isHeld) {
            state.settle(soundsystem);
            changed = true;
            if (held) {
                pack.hold(state.now);
            } else {
                pack.release(state.now);
            }
        }
        pack.nextGuardCheck = held ? never : nextCheckFor(state, pack, radius);
    }
    if (changed) {
        state.forecast(soundsystem);
    }
}

/// They are not striking, so the soundsystem's forecast holds.
void woundHeld(const Context& context, State& state, Soundsystem& soundsystem, Step steps)
{
    for (Pack& pack : state.packsAt(soundsystem)) {
        if (pack.hurt == 0) {
            continue;
        }
        pack.health = std::max<Millionths>(0, pack.health - steps * pack.hurt);
        const Millionths value = toMillionths(fightingValue(fromMillionths(pack.health), pack.dps));
        soundsystem.siegeValue -= (pack.value - value) * pack.count;
        pack.value = value;
        if (pack.health == 0) {
            tellPackBeaten(context, state, soundsystem, pack);
        }
    }
    std::erase_if(soundsystem.besiegers, [&](int pack) { return state.packs[pack].health == 0; });
}

} // namespace

void postGuard(const Context& context, State& state, int area)
{
    const SiegeRules& rules = context.rules.siege;
    const Area& place = context.forest.area(area);
    const Body body = friendlyBody(context.rules, place.species, Legend);
    state.guards.push_back({.area = area,
                            .position = place.spot,
                            .fullHealth = toMillionths(body.hp),
                            .health = toMillionths(body.hp),
                            .blow = toMillionths(body.dps * rules.step),
                            .healing = toMillionths(body.hp / rules.healTime * rules.step)});
    for (const int index : state.standing) {
        for (Pack& pack : state.packsAt(state.soundsystems[index])) {
            pack.nextGuardCheck = state.now;
        }
    }
    tellGuardPosted(context, state, area);
}

void engageGuards(const Context& context, State& state)
{
    if (state.guards.empty() && !state.guardJustFell) {
        return;
    }
    state.guardJustFell = false;
    for (Guard& guard : state.guards) {
        guard.fighting = false;
        guard.hurt = 0;
    }
    for (const int index : state.standing) {
        engageAt(state, state.soundsystems[index], context.rules.siege.guardRadius);
    }
}

Step nextGuardStep(const State& state)
{
    if (state.guards.empty()) {
        return never;
    }
    Step next = never;
    for (const Guard& guard : state.guards) {
        next = std::min(next, state.now + stepsToCover(guard.health, guard.hurt));
    }
    for (const int index : state.standing) {
        for (const Pack& pack : state.packsAt(state.soundsystems[index])) {
            next = std::min(next, pack.isHeld ? state.now + stepsToCover(pack.health, pack.hurt)
                                              : pack.nextGuardCheck);
        }
    }
    return next;
}

void fightGuards(const Context& context, State& state, Step steps)
{
    if (std::ranges::any_of(state.guards, &Guard::fighting)) {
        for (const int index : state.standing) {
            woundHeld(context, state, state.soundsystems[index], steps);
        }
    }
    for (Guard& guard : state.guards) {
        if (guard.fighting) {
            guard.health -= steps * guard.hurt;
        } else if (guard.health < guard.fullHealth) {
            const Step healed = std::min(steps, stepsToCover(guard.fullHealth, guard.healing));
            guard.health = std::min(guard.fullHealth, guard.health + healed * guard.healing);
        }
        if (guard.health <= 0) {
            state.guardJustFell = true;
            tellGuardBeaten(context, state, guard.area);
        }
    }
    std::erase_if(state.guards, [](const Guard& guard) { return guard.health <= 0; });
}

} // namespace soundcheck::siege
