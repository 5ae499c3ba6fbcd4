#include "model/games/coven_rush/full/rules/combat.h"

namespace soundcheck::full {
namespace {

using Act = LegendLife::Act;

/// It moves less than a metre in this many ticks, and its lane is several wide.
constexpr Tick trampleEvery = 2;

void trample(Run& run, const Creature& body)
{
    const State& state = run.state;
    const LegendChargeRules& charge = run.rules.game.legendCharge;
    const bool angry = body.isHostile();
    Blow blow = legendBlow(run, body, Delivery::Melee, charge.damage);
    blow.damage = charge.damage * (angry ? run.rules.world.rarityScale : 1);
    blow.knockback = charge.knockback;
    blow.ramming = true;

    std::vector<Target> victims;
    const auto offerAll = [&](const std::vector<Handle>& handles) {
        for (const Handle handle : handles) {
            const Creature& one = run.creature(handle);
            if (isWithin(one.position, body.position, charge.laneWidth) &&
                one.species != body.species) {
                victims.push_back({Target::Creature, handle});
            }
        }
    };
    offerAll(state.enraged);
    if (const int area = run.grounds.areaAt(body.position); area != noArea) {
        offerAll(state.areas[area].wild);
    }
    if (angry) {
        offerAll(state.stack);
        offerAll(state.parked);
        offerAll(state.happy);
        if (state.witch.isLanded() &&
            isWithin(state.witch.position, body.position, charge.laneWidth)) {
            victims.push_back({Target::Witch});
        }
    }
    // A happy legend may charge an angry one, which is in none of those lists.
    if (body.target.kind == Target::Creature && isFair(run, body, body.target) &&
        isWithin(positionOf(run, body.target), body.position, charge.laneWidth)) {
        victims.push_back(body.target);
    }
    for (const Target victim : victims) {
        strikeOnce(run, victim, blow, body.position);
    }
}

double topChargeSpeed(const Run& run, const Creature& body)
{
    return run.rules.game.legendCharge.speed * (body.isHostile() ? run.rules.world.enemySpeed : 1);
}

void thunder(Run& run, Creature& body)
{
    body.velocity = body.heading * body.stride;
    body.position += body.velocity * tickSeconds;
    if (run.state.world % trampleEvery == 0) {
        trample(run, body);
    }
}

void charge(Run& run, LegendLife& legend, Point lair)
{
    const LegendChargeRules& rules = run.rules.game.legendCharge;
    Creature& body = run.creature(legend.body);
    Point& aim = legend.aims.front().point;
    if (isFair(run, body, body.target)) {
        aim = positionOf(run, body.target);
    }
    const double top = topChargeSpeed(run, body);
    body.heading = turnedToward(body.heading, bearing(body.position, aim),
                                Turn(radians(rules.turn) * tickSeconds));
    body.stride = std::min(top, body.stride + rules.accel * tickSeconds);
    const bool isPast = dot(aim - body.position, body.heading) <= 0;
    if (isPast || top == 0 || !isWithin(body.position, lair, run.rules.legends.shotRange)) {
        legend.act = Act::Braking;
    }
    thunder(run, body);
}

void brake(Run& run, LegendLife& legend)
{
    const LegendChargeRules& rules = run.rules.game.legendCharge;
    Creature& body = run.creature(legend.body);
    const double braking = rules.speed * rules.speed / (2 * rules.brake);
    body.stride = std::max(0.0, body.stride - braking * tickSeconds);
    thunder(run, body);
    if (body.stride == 0) {
        legend.act = Act::Returning;
        legend.aims.clear();
        forgetContacts(run, legend.body);
    }
}

} // namespace

void playLegendCharge(Run& run, int lair)
{
    const LegendChargeRules& rules = run.rules.game.legendCharge;
    LegendLife& legend = run.state.legends[lair];
    Creature& body = run.creature(legend.body);
    const Point home = run.grounds.lairs()[lair].centre;
    if (legend.act == Act::Pawing) {
        if (run.state.world >= legend.actEnds) {
            legend.act = Act::Charging;
            body.heading = bearing(body.position, legend.aims.front().point);
            body.stride = 0;
            forgetContacts(run, legend.body);
        }
    } else if (legend.act == Act::Charging) {
        charge(run, legend, home);
    } else if (legend.act == Act::Braking) {
        brake(run, legend);
    } else if (walk(body, home, rules.returnSpeed, 1)) {
        legend.act = Act::Waiting;
        legend.actEnds = run.after(rules.rest);
    }
}

} // namespace soundcheck::full
