#pragma once

#include "model/games/coven_rush/full/rules/systems.h"

// The parts of the fights system. Each group names its file.
namespace soundcheck::full {

inline void enterPhase(const Run& run, Creature& one, Phase phase, double seconds)
{
    one.phase = phase;
    one.phaseBegan = run.state.world;
    one.phaseEnds = run.after(seconds);
}

inline bool isPhaseOver(const Run& run, const Creature& one)
{
    return run.state.world >= one.phaseEnds;
}

inline bool isDugIn(const Run& run, const Creature& one)
{
    return run.state.world < one.dugInUntil;
}

/// What the world knobs and any slow do to its speeds in a fight.
inline double speedFactor(const Run& run, const Creature& one)
{
    return (one.isHostile() ? run.rules.world.enemySpeed : 1) *
           (run.state.world < one.slowedUntil ? one.slowMult : 1);
}

/// Moves it for one step, with its velocity turning toward the wanted one.
inline void accelerate(Creature& one, Point wanted, double accel)
{
    one.velocity += capped(wanted - one.velocity, accel * tickSeconds);
    one.position += one.velocity * tickSeconds;
}

/// Fills Run::friends and Run::hostiles, once in a step.
void listSides(Run& run);

/// Calls `visit(Creature&)` for each that a blow of this side and species could hurt near a place.
/// It sees those that are played at every step.
template <typename Visit>
void forEachFoeNear(Run& run, Standing side, int species, Point centre, double radius, Visit visit)
{
    listSides(run);
    const bool hostile = side == Standing::Wild || side == Standing::Enraged;
    (hostile ? run.friends : run.hostiles)
        .forEachWithin(centre, radius, [&](Handle handle, double) {
            Creature& other = run.creature(handle);
            if (other.species != species && areOpposed(side, other.standing) &&
                takesPart(run, other)) {
                visit(other);
            }
        });
}

/// How much wider than a blow its search for victims must be, for their bodies and their moving.
constexpr double victimMargin = 6;

// targeting.cpp
void chooseTarget(Run& run, Creature& one);
/// For an enraged creature with no foe near: keeps its target if it can, or else takes another.
void chooseFarTarget(Run& run, Creature& one);
/// Whether it can still be fought.
bool isFair(const Run& run, const Creature& one, Target target);
void takeTarget(Run& run, Creature& one, Target target);

// footwork.cpp
/// Moves it as its archetype does between attacks. Returns whether it is placed to begin one.
bool manoeuvre(Run& run, Creature& one, double away);
/// Slows it to a halt, as during a wind-up.
void halt(const Run& run, Creature& one);

// attacks.cpp
void beginAttack(Run& run, Creature& one, double windup);
void continueAttack(Run& run, Creature& one);
/// Its ordinary blow.
Blow blowOf(const Run& run, const Creature& one);

// charges.cpp
/// How near the edge of a body must be for its charge or pounce to strike.
double chargeTouch(const Run& run, const Creature& one);
bool tryCharge(Run& run, Creature& one, double away);
void continueCharge(Run& run, Creature& one);
bool tryLeap(Run& run, Creature& one, double away);
void continueLeap(Run& run, Creature& one);

// moves.cpp
/// Begins its special move if it can. Returns whether that takes up its step.
bool tryMove(Run& run, Creature& one, double away);
void continueMove(Run& run, Creature& one);
/// Lets a creature answer a wind-up, or a shot or lob that has been let go, at it.
void noticeWindUp(Run& run, Creature& victim);
void noticeMissile(Run& run, Creature& victim, const Missile& missile);
void spreadSlime(Run& run);

// missiles.cpp
void flyMissiles(Run& run);
/// Hits every foe on a disc.
void blast(Run& run, const Blow& blow, Point centre, double radius);
/// How many times a beam of this duration hurts.
int beamTicks(double seconds);

// blows.cpp
/// `origin` is what the victim is knocked away from.
void strike(Run& run, Target victim, const Blow& blow, Point origin);
void slow(Run& run, Creature& victim, double seconds, double mult);
/// Strikes it unless this attacker's charge or pounce has already. Returns whether it did.
bool strikeOnce(Run& run, Target victim, const Blow& blow, Point origin);
void forgetContacts(Run& run, Handle attacker);

} // namespace soundcheck::full
