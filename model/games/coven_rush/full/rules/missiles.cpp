#include "model/games/coven_rush/full/rules/combat.h"

// Shots, lobs and beams, a legend's included.
namespace soundcheck::full {
namespace {

constexpr Tick beamTickTime = ticks(0.2);
constexpr double burstGlow = 0.25;

/// Calls `visit(Target, radius)` for everything that a blow could hurt near a place. A legend
/// reaches creatures that are on the coarse clock too.
template <typename Visit>
void forEachVictim(Run& run, const Blow& blow, Point centre, double radius, Visit visit)
{
    const State& state = run.state;
    const bool hostile = blow.side == Standing::Wild || blow.side == Standing::Enraged;
    if (hostile && state.witch.isLanded()) {
        visit(Target{Target::Witch}, witchShotRadius);
    }
    const auto offer = [&](const Creature& foe) {
        visit(Target{Target::Creature, run.handleOf(foe)}, run.fighterOf(foe).shotRadius);
    };
    if (run.creature(blow.from).level != Legend) {
        forEachFoeNear(run, blow.side, blow.species, centre, radius + victimMargin, offer);
        return;
    }
    for (const Handle handle : legendFoes(run, blow.side, blow.species)) {
        offer(run.creature(handle));
    }
}

void hitSoundsystem(Run& run, const Missile& missile)
{
    if (missile.target.kind == Target::Soundsystem) {
        strikeSoundsystem(run, missile.target.index, missile.siegeDamage, missile.blow.species);
    }
}

/// Each of these three returns whether the missile is spent.
bool flyShot(Run& run, Missile& shot)
{
    const double metres = std::min(shot.length, shot.speed * tickSeconds);
    const Point from = shot.from;
    const Point to = from + shot.direction * metres;
    Target first;
    double firstShare = 2;
    forEachVictim(run, shot.blow, to, metres + shot.radius, [&](Target victim, double radius) {
        const Point place = positionOf(run, victim);
        if (passesWithin(from, to, place, shot.radius + radius) &&
            shareNearest(from, to, place) < firstShare) {
            first = victim;
            firstShare = shareNearest(from, to, place);
        }
    });
    shot.from = to;
    shot.length -= metres;
    if (first.moves()) {
        strike(run, first, shot.blow, positionOf(run, first) - shot.direction);
    }
    return first.moves() || shot.length <= 0;
}

bool flyLob(Run& run, const Missile& lob)
{
    if (run.state.world < lob.endsAt) {
        return false;
    }
    blast(run, lob.blow, lob.end(), lob.radius);
    hitSoundsystem(run, lob);
    return true;
}

bool burnBeam(Run& run, Missile& beam)
{
    const Creature& caster = run.creature(beam.blow.from);
    if (caster.standing != beam.blow.side || caster.phase == Phase::Stunned) {
        return true;
    }
    beam.from = caster.position;
    if (beam.speed > 0 && isFair(run, caster, beam.target)) {
        const Point wanted = bearing(beam.from, positionOf(run, beam.target));
        beam.direction = turnedToward(beam.direction, wanted, Turn(beam.speed * tickSeconds));
    }

    const Tick age = run.state.world - beam.beganAt;
    const int count = beamTicks(secondsOf(beam.endsAt - beam.beganAt));
    if (age == 0) {
        forgetContacts(run, beam.blow.from);
    }
    if (age % beamTickTime == 0 && age / beamTickTime < count) {
        const Point middle = beam.from + beam.direction * (beam.length / 2);
        const double search = beam.length / 2 + beam.radius;
        forEachVictim(run, beam.blow, middle, search, [&](Target victim, double radius) {
            if (!passesWithin(beam.from, beam.end(), positionOf(run, victim),
                              beam.radius + radius)) {
                return;
            }
            // Its ticks are one blow, and so cost her one hit.
            if (victim.kind == Target::Witch) {
                strikeOnce(run, victim, beam.blow, beam.from);
            } else {
                strike(run, victim, beam.blow, beam.from);
            }
        });
        hitSoundsystem(run, beam);
    }
    return run.state.world >= beam.endsAt;
}

bool fly(Run& run, Missile& missile)
{
    if (missile.blow.delivery == Delivery::Shot) {
        return flyShot(run, missile);
    }
    return missile.blow.delivery == Delivery::Lob ? flyLob(run, missile) : burnBeam(run, missile);
}

} // namespace

int beamTicks(double seconds)
{
    return std::max(1, (ticks(seconds) + beamTickTime / 2) / beamTickTime);
}

void blast(Run& run, const Blow& blow, Point centre, double radius)
{
    run.state.bursts.push_back(
        {centre, radius, blow.side, blow.species, run.state.world, run.after(burstGlow)});
    forEachVictim(run, blow, centre, radius, [&](Target victim, double body) {
        if (isWithin(positionOf(run, victim), centre, radius + body)) {
            strike(run, victim, blow, centre);
        }
    });
}

void flyMissiles(Run& run)
{
    // No hit launches another missile, so the list holds still meanwhile.
    std::vector<Missile>& missiles = run.state.missiles;
    std::size_t kept = 0;
    for (Missile& missile : missiles) {
        if (!fly(run, missile)) {
            missiles[kept++] = missile;
        }
    }
    missiles.resize(kept);
}

} // namespace soundcheck::full
