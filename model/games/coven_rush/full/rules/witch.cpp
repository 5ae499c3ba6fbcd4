#include "model/base/portable_math.h"
#include "model/games/coven_rush/full/rules/systems.h"

namespace soundcheck::full {
namespace {

constexpr double heightTolerance = 1e-9;
/// Metres a second, or metres of a throw, below which she has stopped.
constexpr double standstill = 1e-4;

/// The share of a gap that an exponential rate closes in one step.
double easing(double rate)
{
    return -portable::expm1(-rate * tickSeconds);
}

void weighSigils(Run& run)
{
    Witch& witch = run.state.witch;
    const WeightRules& weight = run.rules.game.leash.weight;
    const double slack = 0.99 * slackShare * run.rules.game.leash.length;
    Point pull;
    for (const Handle handle : run.state.stack) {
        const Creature& one = run.creature(handle);
        const Point offset = one.position - witch.position;
        if (isWithin(offset, {}, slack)) {
            continue;
        }
        const double away = length(offset);
        const double force = tensionAt(run.rules, away) * weight.levels[one.level] *
                             run.rules.creatures.strength[one.species];
        if (force > 0) {
            pull += offset * (force / away);
        }
    }
    witch.load = std::max(0.0, length(pull) - weight.free);
    witch.pull = witch.load > 0 ? unit(pull) : Point{};
}

void sinkOrClimb(Run& run, bool steering)
{
    Witch& witch = run.state.witch;
    const WeightRules& weight = run.rules.game.leash.weight;
    if (witch.load == 0) {
        witch.height =
            std::min(1.0, witch.height + tickSeconds / std::max(run.kit.riseTime, tickSeconds));
        return;
    }
    const double lowest =
        steering && witch.load < weight.extreme ? std::min(weight.floor, witch.height) : 0;
    const double fall = std::min(weight.sinkMax, weight.sink * witch.load) * tickSeconds;
    witch.height = std::max(lowest, witch.height - fall);
}

void changeHeight(Run& run, const Controls& controls)
{
    Witch& witch = run.state.witch;
    if (controls.toggleMode) {
        const bool comingDown = witch.mode == Mode::Landed || witch.mode == Mode::Landing;
        witch.mode = comingDown ? Mode::Rising : Mode::Landing;
    }
    const auto shareOf = [](double seconds) {
        return tickSeconds / std::max(seconds, tickSeconds);
    };
    if (witch.mode == Mode::Rising) {
        const double burden = 1 + run.rules.game.leash.weight.rise * witch.load;
        witch.height += shareOf(run.kit.riseTime * burden);
        if (witch.height >= 1 - heightTolerance) {
            witch.height = 1;
            witch.mode = Mode::Aloft;
        }
        return;
    }
    if (witch.mode == Mode::Landing) {
        witch.height -= shareOf(run.kit.descendTime);
    } else if (witch.mode == Mode::Aloft) {
        sinkOrClimb(run, controls.move != Point{});
    }
    if (witch.height <= heightTolerance) {
        witch.height = 0;
        witch.mode = Mode::Landed;
    }
}

void holdCourse(Run& run, Point move)
{
    Witch& witch = run.state.witch;
    const FlightRules& flight = run.rules.game.flight;
    if (witch.mode != Mode::Aloft || move == Point{}) {
        witch.boost = 0;
        witch.course = {};
        return;
    }
    const Point wanted = unit(move);
    if (witch.course == Point{}) {
        witch.course = wanted;
    }
    const bool held =
        dot(wanted, witch.course) >= run.boostCone.of(radians(flight.boostAngle), heading).x;
    const double change = held ? 1 / flight.boostTime : -flight.boostBleed;
    witch.boost = std::clamp(witch.boost + change * tickSeconds, 0.0, 1.0);
    const Turn& most = run.witchTurn.of(radians(run.kit.turnRate) * tickSeconds,
                                        [](double angle) { return Turn(angle); });
    witch.course = turnedToward(witch.course, wanted, most);
}

/// Rounded, so that a speed of 1.35 is a gain of exactly 0.35.
double momentumGain(const BuffRules& buffs)
{
    constexpr double parts = 1e9;
    return std::round((buffs.momentumSpeed - 1) * parts) / parts;
}

double topSpeed(const Run& run, bool firing)
{
    const State& state = run.state;
    const Witch& witch = state.witch;
    const FlightRules& flight = run.rules.game.flight;
    double ground = run.kit.groundSpeed;
    if (firing && run.kit.steady == 0) {
        ground *= run.rules.game.invites.fireSlow;
    }
    if (run.kit.momentum > 0 &&
        state.now < witch.blinkedAt + ticks(run.rules.game.buffs.momentumTime)) {
        ground *= 1 + momentumGain(run.rules.game.buffs) * run.kit.momentum;
    }
    if (state.now < witch.slowedUntil) {
        ground *= witch.slowMult;
    }
    const double aloft = run.kit.treetopSpeed * (1 + (flight.boost - 1) * witch.boost);
    const double speed =
        witch.mode == Mode::Aloft ? aloft : ground + (aloft - ground) * witch.height;
    return state.now < witch.spellEndsAt ? speed * flight.spellMult : speed;
}

/// She cannot leave the map, and slides along its edge where she can.
void displace(Run& run, Point offset)
{
    Witch& witch = run.state.witch;
    for (const Point part : {offset, Point{offset.x, 0}, Point{0, offset.z}}) {
        const int area = run.grounds.areaAt(witch.position + part, witch.area);
        if (area != noArea || run.grounds.isOpen()) {
            witch.position += part;
            witch.area = area;
            return;
        }
    }
}

void castAndBlink(Run& run, const Controls& controls)
{
    State& state = run.state;
    Witch& witch = state.witch;
    const FlightRules& flight = run.rules.game.flight;
    if (controls.speedSpell && state.now >= witch.spellEndsAt + ticks(flight.spellCooldown)) {
        witch.spellEndsAt = state.now + ticks(flight.spellDuration);
    }
    if (witch.blinksSpent > 0 && state.now >= witch.blinkRefillAt) {
        --witch.blinksSpent;
        witch.blinkRefillAt = state.now + ticks(flight.blinkCooldown);
    }
    if (!controls.blink || !canBlink(run)) {
        return;
    }
    const Point direction = unit(controls.aim != Point{} ? controls.aim : controls.move);
    if (direction == Point{}) {
        return;
    }
    if (witch.blinksSpent++ == 0) {
        witch.blinkRefillAt = state.now + ticks(flight.blinkCooldown);
    }
    witch.blinkedAt = state.now;
    for (int decoy = 0; decoy < run.kit.decoy; ++decoy) {
        leaveWaitingLetter(run, witch.position);
    }
    displace(run, direction * run.kit.blinkDistance);
}

/// Her own movement in this step, against the pull of her sigils.
Point steer(Run& run, const Controls& controls)
{
    Witch& witch = run.state.witch;
    const Point pull = witch.pull;
    if (controls.move == Point{} && witch.load == 0 && isWithin(witch.velocity, {}, standstill)) {
        witch.velocity = {};
        return {};
    }
    const WeightRules& weight = run.rules.game.leash.weight;
    const double top = topSpeed(run, controls.fire && witch.isLanded());
    const double ground = run.kit.groundAcceleration;
    const double rate = ground + (run.rules.game.flight.acceleration - ground) *
                                     (witch.mode == Mode::Aloft ? 1 : witch.height);
    witch.velocity +=
        (capped(controls.move, 1) * top - witch.velocity) * run.witchEasing.of(rate, easing);
    if (witch.load == 0) {
        return witch.velocity * tickSeconds;
    }

    const double straining = std::max(0.0, -dot(witch.velocity, pull));
    witch.velocity += pull * (straining - straining / (1 + weight.drag * witch.load));
    const double drift = weight.drift * top * std::min(1.0, witch.load / weight.extreme);
    return (witch.velocity + pull * drift) * tickSeconds;
}

Point tumble(Run& run)
{
    Witch& witch = run.state.witch;
    if (witch.thrown == Point{}) {
        return {};
    }
    const bool isOver = isWithin(witch.thrown, {}, standstill);
    const Point part = witch.thrown * (isOver ? 1 : easing(run.rules.game.health.throwEase));
    witch.thrown = witch.thrown - part;
    return part;
}

void findCircle(Run& run)
{
    Witch& witch = run.state.witch;
    witch.circle = witch.isLanded() ? sleepingCircleAt(run, witch.position) : noLair;
}

} // namespace

void locateWitch(Run& run)
{
    run.state.witch.area = run.grounds.areaAt(run.state.witch.position);
    findCircle(run);
}

void moveWitch(Run& run, const Controls& controls)
{
    Witch& witch = run.state.witch;
    if (!witch.present || witch.mode == Mode::KnockedOut) {
        return;
    }
    const Controls heeded = isStaggered(run.state) ? Controls{} : controls;
    const Point before = witch.position;
    const Mode modeBefore = witch.mode;

    if (run.state.now - witch.weighedAt >= run.glance) {
        witch.weighedAt = run.state.now;
        weighSigils(run);
    }
    changeHeight(run, heeded);
    castAndBlink(run, heeded);
    holdCourse(run, heeded.move);
    if (const Point offset = steer(run, heeded) + tumble(run); offset != Point{}) {
        displace(run, offset);
    }
    if (witch.position != before || witch.mode != modeBefore) {
        findCircle(run);
    }
}

} // namespace soundcheck::full
