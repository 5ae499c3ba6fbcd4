#include "model/games/coven_rush/full/rules/combat.h"

// What a blow does to whoever it lands on.
namespace soundcheck::full {
namespace {

constexpr double dugInShare = 0.5;
constexpr double bracedMeleeShare = 0.5;
constexpr double bracedOtherShare = 0.15;
constexpr double curledShare = 0.3;
constexpr double metresPerKnockback = 0.6;
constexpr double knockbackTime = 0.3;

double traitShare(const CounterRules& counters, const SpeciesKind& kind, Delivery delivery)
{
    const auto ifIs = [&](Trait trait, double share) { return kind.is(trait) ? share : 1; };
    switch (delivery) {
    case Delivery::Melee:
        return ifIs(Flier, counters.flierMelee);
    case Delivery::Shot:
        return ifIs(Armoured, counters.armouredShot);
    case Delivery::Lob:
        return ifIs(Armoured, counters.armouredLob) * ifIs(Swarm, counters.swarmLob);
    case Delivery::Beam:
        return ifIs(Armoured, counters.armouredBeam) * ifIs(Swarm, counters.swarmBeam);
    case Delivery::Pulse:
        break;
    }
    return ifIs(Swarm, counters.swarmPulse);
}

double stanceShare(const Run& run, const Creature& victim, Delivery delivery)
{
    if (victim.phase == Phase::Bracing) {
        return delivery == Delivery::Melee ? bracedMeleeShare : bracedOtherShare;
    }
    if (victim.phase == Phase::Charging && victim.kind().is(Curls)) {
        return curledShare;
    }
    return isDugIn(run, victim) ? dugInShare : 1;
}

void knockBack(Run& run, Creature& victim, double knockback, Point origin)
{
    const CounterRules& counters = run.fight.counters;
    const SpeciesKind& kind = victim.kind();
    const double metres = run.metres(metresPerKnockback) * knockback *
                          (kind.is(Heavy) ? counters.heavyKnockback : 1) *
                          (kind.is(Armoured) ? counters.armouredKnockback : 1);
    if (metres == 0 || victim.level == Legend || isDugIn(run, victim)) {
        return;
    }
    const Point push = bearing(origin, victim.position) * metres;
    if (victim.detail != Detail::Fine) {
        victim.position += push;
        return;
    }
    victim.shove = push * (1 / knockbackTime);
    victim.shovedUntil = run.after(knockbackTime) + 1; // It starts with the next step.
    if (kind.is(Armoured) && counters.armouredStun > 0) {
        enterPhase(run, victim, Phase::Stunned, counters.armouredStun);
        victim.velocity = {};
    }
}

void turnOnAttacker(Run& run, Creature& victim, Handle attacker)
{
    victim.engagedAt = run.state.world;
    const Target target{Target::Creature, attacker};
    const bool isFleeing =
        victim.retreating && run.grounds.beyondEdge(victim.area, victim.position) > 0;
    if (victim.target.kind == Target::None && victim.isFighter() && !isFleeing &&
        attacker != nobody && run.creature(attacker).level != Legend &&
        isFair(run, victim, target)) {
        takeTarget(run, victim, target);
    }
    victim.sprung = victim.target.moves();
}

void hurt(Run& run, Creature& victim, const Blow& blow, Point origin)
{
    victim.health -= blow.damage * traitShare(run.fight.counters, victim.kind(), blow.delivery) *
                     stanceShare(run, victim, blow.delivery);
    // A beam's ticks add up to its blow only to within rounding.
    constexpr double tolerance = 1e-9;
    if (victim.health <= tolerance) {
        beat(run, victim, blow.from);
        return;
    }
    turnOnAttacker(run, victim, blow.from);
    knockBack(run, victim, blow.knockback, origin);
    if (blow.slowTime > 0) {
        slow(run, victim, blow.slowTime, blow.slowMult);
    }
}

} // namespace

void slow(Run& run, Creature& victim, double seconds, double mult)
{
    const double share = victim.kind().is(Heavy) ? run.fight.counters.heavySlow : 1;
    victim.slowedUntil = std::max(victim.slowedUntil, run.after(seconds * share));
    victim.slowMult = static_cast<float>(mult);
}

void strike(Run& run, Target victim, const Blow& blow, Point origin)
{
    if (victim.kind == Target::Witch) {
        hitWitch(run, blow, origin);
    } else if (takesPart(run, run.creature(victim.index))) {
        hurt(run, run.creature(victim.index), blow, origin);
    }
}

bool strikeOnce(Run& run, Target victim, const Blow& blow, Point origin)
{
    std::vector<Contact>& contacts = run.state.contacts;
    const Contact contact{blow.from, victim};
    if (std::ranges::find(contacts, contact) != contacts.end()) {
        return false;
    }
    contacts.push_back(contact);
    strike(run, victim, blow, origin);
    return true;
}

void forgetContacts(Run& run, Handle attacker)
{
    std::erase_if(run.state.contacts, [&](const Contact& contact) {
        return contact.attacker == attacker ||
               run.creature(contact.attacker).standing == Standing::Gone;
    });
}

} // namespace soundcheck::full
