#include "model/games/coven_rush/full/rules/combat.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/march.h"
#include "model/games/coven_rush/world/population.h"

// What creatures do when they have no target.
namespace soundcheck::full {
namespace {

constexpr double shortestPause = 0.8;
constexpr double longestPause = 4.3;
constexpr double potterPace = 1.5;
/// How far from its soundsystem's edge a happy creature dances.
constexpr double dancefloor = 12;
/// The share of its leash or its circle within which a creature chooses where to go.
constexpr double strollShare = 0.75;

double amble(const Run& run, const Creature& one)
{
    return run.rules.creatures.speed * one.pace *
           (one.isHostile() ? run.rules.world.enemySpeed : 1);
}

/// The soundsystem that a happy creature gathers round, if it stands.
const Soundsystem* partyOf(const Run& run, const Creature& one)
{
    const AreaLife& area = run.state.areas[one.area];
    const bool gathers = one.standing == Standing::Happy && area.hasWoken() &&
                         run.state.soundsystems[area.soundsystem].stands();
    return gathers ? &run.state.soundsystems[area.soundsystem] : nullptr;
}

Point nextGoal(const Run& run, const Creature& one, const Draw& draw)
{
    if (one.standing == Standing::Leashed) {
        return pointInDisc(leashPointOf(run, one), strollShare * run.rules.game.leash.length, draw);
    }
    if (one.keepsToLair) {
        const Lair& lair = run.grounds.lairs()[run.grounds.lairIn(one.area)];
        return pointInDisc(lair.centre, strollShare * lair.radius, draw);
    }
    if (const Soundsystem* party = partyOf(run, one)) {
        const double away = party->radius + dancefloor * draw.unit();
        return party->position + heading(draw.of(1).between(0, fullTurn)) * away;
    }
    return run.grounds.pointIn(one.area, draw);
}

bool isWitchInItsArea(const Run& run, const Creature& one)
{
    return run.state.witch.isLanded() && run.state.witch.area == one.area;
}

void pause(const Run& run, Creature& one, Tick arrival)
{
    const NapRules& naps = run.rules.game.naps;
    const Draw draw = run.draw(Purpose::Roaming, one).of(one.strolls++);
    one.napping = one.standing == Standing::Wild && naps.on && !run.grounds.isOpen() &&
                  !isWitchInItsArea(run, one) && draw.of(0).chance(naps.chance);
    one.restUntil = arrival + ticks(one.napping ? draw.between(naps.shortest, naps.longest)
                                                : draw.between(shortestPause, longestPause));
    one.goal = nextGoal(run, one, draw.of(1));
}

/// The work of walk(), inline for the loops here, which move every idler and follower.
inline bool stepToward(Creature& one, const Point& goal, double speed, Tick elapsed)
{
    const Point offset = goal - one.position;
    const double away = length(offset);
    const double seconds = elapsed * tickSeconds;
    if (away <= speed * seconds) {
        one.position = goal;
        one.velocity = {};
        return true;
    }
    one.velocity = offset * (speed / away);
    one.position += one.velocity * seconds;
    return false;
}

/// From one goal to the next, with its rests, however many of them the time holds.
void stroll(const Run& run, Creature& one, double speed, Tick elapsed)
{
    const Tick now = run.state.world;
    if (one.napping && isWitchInItsArea(run, one)) {
        one.restUntil = std::min(one.restUntil, run.after(run.rules.game.naps.wake));
    }
    one.velocity = {};
    for (Tick from = std::max(now - elapsed + 1, one.restUntil); from <= now;) {
        one.napping = false;
        const Point start = one.position;
        if (!stepToward(one, one.goal, speed, now - from + 1)) {
            return;
        }
        const double strides = speed > 0 ? distance(start, one.goal) / (speed * tickSeconds) : 0;
        const Tick arrival = std::min(now, from + static_cast<Tick>(strides));
        pause(run, one, arrival);
        from = std::max(arrival + 1, one.restUntil);
    }
}

void follow(const Run& run, Creature& one, Tick elapsed)
{
    const LeashRules& leash = run.rules.game.leash;
    const TravelRules& travel = run.rules.travel;
    const Point point = leashPointOf(run, one);
    const double running = travel.runSpeed * speciesPace(run.rules, one.species);
    if (one.bush >= 0) {
        stepToward(one, run.grounds.bushes()[one.bush], running, elapsed);
    } else if (!isWithin(one.position, point, leash.length)) {
        const double hurry = one.travelling ? travel.posseMult / leash.routeFactor : 1;
        stepToward(one, point, running * hurry, elapsed);
        one.goal = one.position;
    } else {
        if (!isWithin(one.goal, point, leash.length)) {
            one.goal = one.position;
        }
        stroll(run, one, potterPace * amble(run, one), elapsed);
    }
}

void retreat(const Run& run, Creature& one, Tick elapsed)
{
    const Point site = run.grounds.forest().area(one.area).site;
    one.retreating = !isWithin(one.position, site, run.fight.retreatHome);
    if (one.retreating) {
        stepToward(one, site, run.fighterOf(one).speed * speedFactor(run, one), elapsed);
    }
}

/// Spreads over the steps until the next glance what it would do in as many.
void planGlide(const Run& run, Creature& one)
{
    const Point from = one.position;
    passTime(run, one, run.glance);
    one.glide = (std::exchange(one.position, from) - from) * (1.0 / run.glance);
}

} // namespace

bool walk(Creature& one, Point goal, double speed, Tick elapsed)
{
    return stepToward(one, goal, speed, elapsed);
}

void passTime(const Run& run, Creature& one, Tick elapsed)
{
    if (one.standing == Standing::Leashed) {
        follow(run, one, elapsed);
    } else if (one.retreating) {
        retreat(run, one, elapsed);
    } else if (one.standing == Standing::Wild || one.standing == Standing::Happy) {
        stroll(run, one, amble(run, one), elapsed);
    } else {
        one.velocity = {};
    }
}

void roamAndFollow(Run& run)
{
    for (const Handle handle : run.state.fine) {
        Creature& one = run.creature(handle);
        one.glide = {};
        if (one.isAtEase()) {
            run.glance == 1 ? passTime(run, one, 1) : planGlide(run, one);
        }
    }
}

} // namespace soundcheck::full
