#include "model/games/coven_rush/full/rules/combat.h"

// Charges and leaps: the moves that hurt by contact.
namespace soundcheck::full {
namespace {

const ChargerRules& chargerOf(const Run& run, const Creature& one)
{
    return run.fight.charge.bySpecies[one.species];
}

double chargeAcceleration(const Run& run, const Creature& one)
{
    const ChargeRules& charge = run.fight.charge;
    if (one.kind().move == Move::LongCharge) {
        return charge.elkAccel;
    }
    return one.kind().move == Move::RamCharge ? charge.ramAccel : charge.accel;
}

double topSpeed(const Run& run, const Creature& one)
{
    return std::max(run.pace(chargerOf(run, one).speed),
                    run.fight.charge.chase * run.rules.travel.groundSpeed) *
           (one.isHostile() ? run.rules.world.enemySpeed : 1);
}

/// Long enough to catch her if she flees down the lane.
double chargeSeconds(const Run& run, const Creature& one, double away)
{
    const double least = chargerOf(run, one).time * run.fight.charge.reach;
    const double hers = run.rules.travel.groundSpeed;
    const double top = topSpeed(run, one);
    if (run.fight.charge.chase <= 1 || top <= hers) {
        return least;
    }
    const double gathering = top * top / (2 * run.thrust(chargeAcceleration(run, one)));
    return std::max(least, (away + chargerOf(run, one).windup * hers + gathering) / (top - hers));
}

/// Contact reads the raw attack and the rarity, rather than the world's damage multiplier.
Blow contactBlow(const Run& run, const Creature& one)
{
    Blow blow = blowOf(run, one);
    blow.damage = run.fighterOf(one).blow * (one.isHostile() ? run.rules.world.rarityScale : 1);
    return blow;
}

/// Strikes each foe that it passed since `from`, or only its target. Returns whether its target
/// was among them.
bool ram(Run& run, Creature& one, Point from, const Blow& blow, bool anyFoe)
{
    const double touch = chargeTouch(run, one);
    bool hitTarget = false;
    const auto touches = [&](Target victim, double body) {
        if ((anyFoe || victim == one.target) &&
            passesWithin(from, one.position, positionOf(run, victim), touch + body) &&
            strikeOnce(run, victim, blow, from)) {
            hitTarget = hitTarget || victim == one.target;
        }
    };
    if (one.isHostile() && run.state.witch.isLanded()) {
        touches({Target::Witch}, witchBody);
    }
    const double search = touch + distance(from, one.position) + victimMargin;
    forEachFoeNear(run, one.standing, one.species, one.position, search, [&](const Creature& foe) {
        touches({Target::Creature, run.handleOf(foe)}, run.fighterOf(foe).body);
    });
    return hitTarget;
}

void paw(Run& run, Creature& one)
{
    enterPhase(run, one, Phase::Pawing, chargerOf(run, one).windup);
    one.aim = positionOf(run, one.target);
    one.heading = bearing(one.position, one.aim);
    one.moveReadyAt = run.after(chargerOf(run, one).cooldown);
    forgetContacts(run, run.handleOf(one));
}

void callHerd(Run& run, const Creature& caller)
{
    for (const Handle handle : run.state.fine) {
        Creature& mate = run.creature(handle);
        const bool isFree = mate.phase == Phase::Free || mate.phase == Phase::Reacting;
        if (mate.species == caller.species && mate.target == caller.target && isFree &&
            run.state.world >= mate.moveReadyAt && mate.evolvesAt == farOff &&
            isWithin(mate.position, caller.aim, run.metres(chargerOf(run, caller).far))) {
            paw(run, mate);
        }
    }
}

void runDownLane(Run& run, Creature& one)
{
    const ChargeRules& charge = run.fight.charge;
    const ChargerRules& own = chargerOf(run, one);
    const double slowing = run.state.world < one.slowedUntil ? one.slowMult : 1;
    const Point from = one.position;
    one.stride = std::min(one.stride + run.thrust(chargeAcceleration(run, one)) * tickSeconds,
                          topSpeed(run, one));
    one.velocity = one.heading * (one.stride * slowing);
    one.position += one.velocity * tickSeconds;

    Blow blow = contactBlow(run, one);
    blow.delivery = Delivery::Melee;
    blow.knockback = own.knockback;
    blow.ramming = true;
    const bool hitTarget = ram(run, one, from, blow, charge.contact);
    if (hitTarget) {
        one.readyAt = run.after(run.fighterOf(one).attack.cooldown);
    }
    if (isFair(run, one, one.target)) {
        one.aim = positionOf(run, one.target);
    }
    const double past = dot(one.position - one.aim, one.heading);
    if (isPhaseOver(run, one) || past >= run.metres(own.overshoot) * charge.reach ||
        (hitTarget && !charge.contact)) {
        enterPhase(run, one, Phase::Braking, 0);
    }
}

void brake(Run& run, Creature& one)
{
    const ChargeRules& charge = run.fight.charge;
    const double turn = radians(chargerOf(run, one).turn) * charge.turn * tickSeconds;
    one.heading = turnedToward(one.heading, bearing(one.position, one.aim), Turn(turn));
    one.stride -= run.thrust(chargerOf(run, one).brake) * charge.brake * tickSeconds;
    one.velocity = one.heading * std::max(0.0, one.stride);
    one.position += one.velocity * tickSeconds;
    if (one.stride > run.fighterOf(one).speed) {
        return;
    }
    const Handle handle = run.handleOf(one);
    const bool touched = std::ranges::find(run.state.contacts, handle, &Contact::attacker) !=
                         run.state.contacts.end();
    forgetContacts(run, handle);
    enterPhase(run, one, touched || charge.miss == 0 ? Phase::Free : Phase::Winded, charge.miss);
}

} // namespace

double chargeTouch(const Run& run, const Creature& one)
{
    const Fighter& fighter = run.fighterOf(one);
    return std::min(fighter.attack.range, run.metres(run.fight.charge.touch)) + fighter.body;
}

bool tryCharge(Run& run, Creature& one, double away)
{
    if (away < run.metres(chargerOf(run, one).near) || away > run.metres(chargerOf(run, one).far)) {
        return false;
    }
    paw(run, one);
    if (one.kind().move == Move::HerdCharge) {
        callHerd(run, one);
    }
    if (one.target.kind == Target::Creature) {
        noticeWindUp(run, run.creature(one.target.index));
    }
    return true;
}

void continueCharge(Run& run, Creature& one)
{
    if (one.phase == Phase::Charging) {
        runDownLane(run, one);
        return;
    }
    if (one.phase == Phase::Braking) {
        brake(run, one);
        return;
    }
    if (one.kind().move == Move::RamCharge) {
        one.velocity = one.heading * -run.pace(run.fight.charge.ramBacking);
        one.position += one.velocity * tickSeconds;
    } else {
        halt(run, one);
    }
    if (isPhaseOver(run, one)) {
        // It may have slid since it fixed its lane, which still runs through the same place.
        if (dot(one.aim - one.position, one.heading) > 0) {
            one.heading = bearing(one.position, one.aim);
        }
        one.stride = 0;
        enterPhase(run, one, Phase::Charging,
                   chargeSeconds(run, one, distance(one.position, one.aim)));
    }
}

bool tryLeap(Run& run, Creature& one, double away)
{
    const LeapRules& leap = run.fight.leap;
    const bool pounces = one.kind().move == Move::Pounce;
    const LeaperRules& own = pounces ? leap.pounce : leap.hop;
    const double far = run.metres(own.far) * leap.reach;
    if (run.state.world < one.readyAt || away > far || away < run.metres(own.near)) {
        return false;
    }
    const Point target = positionOf(run, one.target);
    const double past = run.metres(pounces ? leap.through : std::min(0.0, leap.through));
    one.aim = target + velocityOf(run, one.target) * (leap.lead * own.flight) +
              unit(target - one.position) * std::max(past, -away);
    one.moveReadyAt = run.after(own.cooldown);
    enterPhase(run, one, Phase::Leaping, own.flight);
    forgetContacts(run, run.handleOf(one));
    return true;
}

void continueLeap(Run& run, Creature& one)
{
    const Point from = one.position;
    const Point hop = (one.aim - from) * (1.0 / std::max(1, one.phaseEnds - run.state.world + 1));
    one.position += hop;
    one.velocity = hop * ticksPerSecond;

    Blow blow = contactBlow(run, one);
    const bool pounces = one.kind().move == Move::Pounce;
    blow.ramming = pounces;
    if (pounces && run.fight.leap.contact) {
        ram(run, one, from, blow, true);
    }
    if (!isPhaseOver(run, one)) {
        return;
    }
    const AttackRules& attack = run.fighterOf(one).attack;
    if (pounces && isFair(run, one, one.target) &&
        isWithin(one.position, positionOf(run, one.target),
                 attack.range + sizeOf(run, one.target) + run.metres(run.fight.leap.grasp))) {
        strikeOnce(run, one.target, blow, from);
    }
    one.phase = Phase::Free;
    one.velocity = {};
    one.readyAt = run.after(attack.cooldown);
    forgetContacts(run, run.handleOf(one));
    if (one.standing == Standing::Enraged) {
        keepOutOfCircles(run, one);
    }
    if (!pounces) {
        blast(run, blow, one.position, attack.radius);
    }
}

} // namespace soundcheck::full
