#include "model/games/coven_rush/full/rules/combat.h"

// The cycle of an ordinary attack: wind-up, release and lunge.
namespace soundcheck::full {
namespace {

constexpr double lungeAccel = 300;
constexpr double lungeSpeed = 60;
constexpr double lungeEndSpeed = 12;
constexpr double shotReach = 1.3; ///< As a share of the attack's range.

void launch(Run& run, Creature& one)
{
    const Fighter& fighter = run.fighterOf(one);
    const AttackRules& attack = fighter.attack;
    Missile missile{.blow = blowOf(run, one),
                    .from = one.position,
                    .direction = bearing(one.position, one.aim),
                    .radius = attack.radius,
                    .target = one.target,
                    .beganAt = run.state.world,
                    .endsAt = farOff};
    if (fighter.delivery == Delivery::Shot) {
        missile.length = shotReach * attack.range;
        missile.speed = attack.speed;
    } else if (fighter.delivery == Delivery::Lob) {
        missile.length = distance(one.position, one.aim);
        missile.endsAt = run.after(attack.flight);
    } else {
        missile.blow.damage /= beamTicks(attack.duration);
        missile.length = attack.range;
        missile.radius = attack.width / 2;
        missile.speed = radians(attack.sweep);
        missile.endsAt = run.after(attack.duration);
        enterPhase(run, one, Phase::Beaming, attack.duration);
    }
    run.state.missiles.push_back(missile);
    if (fighter.delivery != Delivery::Beam && one.target.kind == Target::Creature) {
        noticeMissile(run, run.creature(one.target.index), missile);
    }
}

void release(Run& run, Creature& one)
{
    const Fighter& fighter = run.fighterOf(one);
    one.readyAt = run.after(fighter.attack.cooldown);
    one.phase = Phase::Free;
    if (fighter.delivery == Delivery::Melee) {
        enterPhase(run, one, Phase::Lunging, 0);
        one.stride = isDugIn(run, one) ? 0 : fighter.attack.lunge;
    } else if (fighter.delivery == Delivery::Pulse) {
        blast(run, blowOf(run, one), one.position, fighter.attack.radius);
    } else {
        launch(run, one);
    }
}

void lunge(Run& run, Creature& one)
{
    const AttackRules& attack = run.fighterOf(one).attack;
    const bool isThere = isFair(run, one, one.target);
    if (isThere && one.target.kind == Target::Creature &&
        !run.creature(one.target.index).kind().is(Flier)) {
        one.aim = positionOf(run, one.target);
    }
    const double left =
        std::clamp(distance(one.position, one.aim) - attack.range / 2, 0.0, one.stride);
    const double accel = run.thrust(lungeAccel);
    const double endSpeed = run.pace(lungeEndSpeed);
    const double easing = std::sqrt(endSpeed * endSpeed + 2 * accel * left);
    const double speed =
        std::min({length(one.velocity) + accel * tickSeconds, run.pace(lungeSpeed), easing});
    const double metres = std::min(left, speed * tickSeconds);
    const Point toward = bearing(one.position, one.aim);
    one.position += toward * metres;
    one.velocity = toward * speed;
    one.stride -= metres;
    if (metres < left) {
        return;
    }

    one.phase = Phase::Free;
    one.velocity = {};
    if (isThere && isWithin(one.position, positionOf(run, one.target),
                            attack.range + sizeOf(run, one.target))) {
        strike(run, one.target, blowOf(run, one), one.position);
    }
}

} // namespace

Blow blowOf(const Run& run, const Creature& one)
{
    const Fighter& fighter = run.fighterOf(one);
    return {.from = run.handleOf(one),
            .side = one.standing,
            .species = one.species,
            .delivery = fighter.delivery,
            .damage = fighter.blow * (one.isHostile() ? run.rules.world.enemyDamage : 1),
            .knockback = fighter.attack.knockback,
            .slowTime = fighter.attack.slowTime,
            .slowMult = fighter.attack.slowMult};
}

void beginAttack(Run& run, Creature& one, double windup)
{
    enterPhase(run, one, Phase::WindingUp, windup);
    one.aim = positionOf(run, one.target);
    if (one.target.kind == Target::Creature) {
        noticeWindUp(run, run.creature(one.target.index));
    }
}

void continueAttack(Run& run, Creature& one)
{
    if (one.target.kind == Target::Soundsystem) {
        besiege(run, one, 1);
    } else if (one.phase == Phase::Lunging) {
        lunge(run, one);
    } else {
        halt(run, one);
        if (isPhaseOver(run, one)) {
            release(run, one);
        }
    }
}

} // namespace soundcheck::full
