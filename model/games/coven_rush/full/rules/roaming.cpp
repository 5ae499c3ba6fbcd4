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

void pause(Run& run, Creature& one)
{
    const NapRules& naps = run.rules.game.naps;
    const Draw draw = run.draw(Purpose::Roaming, one).of(one.strolls++);
    one.napping = one.standing == Standing::Wild && naps.on && !run.grounds.isOpen() &&
                  !isWitchInItsArea(run, one) && draw.of(0).chance(naps.chance);
    one.restUntil = run.after(one.napping ? draw.between(naps.shortest, naps.longest)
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

void stroll(Run& run, Creature& one, double speed, Tick elapsed)
{
    if (one.napping && isWitchInItsArea(run, one)) {
        one.restUntil = std::min(one.restUntil, run.after(run.rules.game.naps.wake));
    }
    if (run.state.world < one.restUntil) {
        one.velocity = {};
        return;
    }
    one.napping = false;
    if (stepToward(one, one.goal, speed, std::min(elapsed, run.state.world - one.restUntil + 1))) {
        pause(run, one);
    }
}

void follow(Run& run, Creature& one, Tick elapsed)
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

void retreat(Run& run, Creature& one, Tick elapsed)
{
    const Point site = run.grounds.forest().area(one.area).site;
    one.retreating = !isWithin(one.position, site, run.fight.retreatHome);
    if (one.retreating) {
        stepToward(one, site, run.fighterOf(one).speed * speedFactor(run, one), elapsed);
    }
}

} // namespace

bool walk(Creature& one, Point goal, double speed, Tick elapsed)
{
    return stepToward(one, goal, speed, elapsed);
}

void passTime(Run& run, Creature& one, Tick elapsed)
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
        if (one.target.kind == Target::None && one.phase == Phase::Free && one.level != Legend) {
            passTime(run, one, 1);
        }
    }
}

} // namespace soundcheck::full
