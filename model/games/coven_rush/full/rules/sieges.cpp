#include "model/games/coven_rush/full/rules/combat.h"
#include "model/games/coven_rush/world/march.h"

// A besieger with no defender near does the same whether it is played every step or every thirty:
// it walks straight, and then deals a blow every wind-up and cooldown.
namespace soundcheck::full {
namespace {

constexpr double marchBeyond = 40;

/// The distances from a soundsystem's middle that it closes to, and within which it strikes.
std::pair<double, double> siegeDistances(const Fighter& fighter, double radius)
{
    const double edge = fighter.delivery == Delivery::Melee ? 0 : radius;
    return {fighter.standOff(radius) + edge, fighter.strikingDistance(radius) + edge};
}

/// Returns the seconds that it had left over when it arrived.
double advance(Creature& one, Point target, double stopAt, double speed, double seconds)
{
    const Point offset = target - one.position;
    const double away = length(offset);
    const double metres = away - stopAt;
    if (metres <= 0) {
        return seconds;
    }
    const Point toward = offset * (1 / away);
    const bool arrives = speed * seconds >= metres;
    one.velocity = toward * speed;
    one.position += toward * (arrives ? metres : speed * seconds);
    return arrives ? seconds - metres / speed : 0;
}

void batter(Run& run, Creature& one, Tick since)
{
    const AttackRules& attack = run.fighterOf(one).attack;
    const Target target = one.target;
    one.velocity = {};
    while (one.target == target) {
        if (one.phase != Phase::WindingUp) {
            const Tick begins = std::max(one.readyAt, since);
            if (begins > run.state.world) {
                return;
            }
            one.phase = Phase::WindingUp;
            one.phaseBegan = begins;
            one.phaseEnds = begins + ticks(attack.windup);
            one.aim = positionOf(run, target);
        }
        if (!isPhaseOver(run, one)) {
            return;
        }
        one.phase = Phase::Free;
        one.readyAt = one.phaseEnds + std::max(1, ticks(attack.cooldown));
        strikeSoundsystem(run, target.index, blowOf(run, one).damage, one.species);
    }
}

} // namespace

bool isBesieging(const Run& run, const Creature& one)
{
    if (one.target.kind != Target::Creature) {
        return one.target.kind == Target::Soundsystem;
    }
    return one.standing == Standing::Enraged && one.phase == Phase::Free && !run.grounds.isOpen() &&
           !isWithin(one.position, positionOf(run, one.target), run.metres(marchBeyond));
}

void besiege(Run& run, Creature& one, Tick elapsed)
{
    const Point target = positionOf(run, one.target);
    const double march = marchSpeed(run.rules, one.pace);
    double seconds = secondsOf(elapsed);
    if (one.target.kind == Target::Creature) {
        advance(one, target, 0, march, seconds);
        return;
    }

    const Fighter& fighter = run.fighterOf(one);
    const auto [standOff, reach] = siegeDistances(fighter, sizeOf(run, one.target));
    if (one.phase != Phase::WindingUp && !isWithin(one.position, target, reach)) {
        const double speed = fighter.speed * speedFactor(run, one);
        seconds = advance(one, target, std::max(run.metres(marchBeyond), standOff), march, seconds);
        seconds = seconds > 0 ? advance(one, target, standOff, speed, seconds) : 0;
        if (!isWithin(one.position, target, reach)) {
            return;
        }
    }
    batter(run, one, run.state.world - std::max(0, ticks(seconds) - 1));
}

} // namespace soundcheck::full
