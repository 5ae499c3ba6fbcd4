#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/siege/bot_habits.h"
#include "model/games/coven_rush/siege/muster.h"
#include "model/games/coven_rush/siege/systems.h"
#include "model/games/coven_rush/world/fighting_value.h"
#include "model/games/coven_rush/world/population.h"

#include <limits>

// The skilled bot's round in outline: she empties the nearest wild areas, and leaves off to post
// guards at the soundsystem of each wave.
namespace soundcheck::siege {
namespace {

using Task = Recruiter::Task;
using Headcount = std::array<int, 3>; ///< By level.

int totalOf(const Headcount& count)
{
    return count[Baby] + count[Young] + count[Adult];
}

Headcount wildIn(const Context& context, const State& state, int area)
{
    const Area& place = context.forest.area(area);
    const Headcount won = state.recruiter.wonFrom(area);
    Headcount wild = grownIn(context, state, area);
    for (const Level level : {Baby, Young, Adult}) {
        const int residents =
            level == Baby ? habits::babiesInArea : startingCount(context.rules, place, level);
        wild[level] += residents - won[level];
    }
    return wild;
}

Soundsystem* raisedIn(State& state, int area)
{
    const auto found = std::ranges::find(state.soundsystems, area, &Soundsystem::area);
    return found == state.soundsystems.end() ? nullptr : &*found;
}

/// She leaves one of each kind, unless a legend has a baby of its own there.
bool hasOneToSpare(const Context& context, State& state, int area)
{
    const int kept = context.forest.area(area).hasLegend ? 0 : 1;
    return raisedIn(state, area) == nullptr && totalOf(wildIn(context, state, area)) > kept;
}

Point placeNow(const State& state)
{
    const Recruiter& recruiter = state.recruiter;
    const PretendPlayer& player = state.player;
    if (state.now >= player.busyUntil) {
        return player.position;
    }
    const double share = static_cast<double>(state.now - recruiter.since) /
                         static_cast<double>(player.busyUntil - recruiter.since);
    return recruiter.from + (player.position - recruiter.from) * share;
}

void beginTask(const Context& context, State& state, Task task, Point place, double seconds)
{
    state.recruiter.from = placeNow(state);
    state.recruiter.since = state.now;
    state.recruiter.task = task;
    state.player.position = place;
    state.player.busyUntil =
        state.now + std::max<Step>(1, stepsIn(seconds, context.rules.siege.step));
}

void travelTo(const Context& context, State& state, Task task, int area)
{
    const TravelRules& travel = context.rules.travel;
    const double speed = state.recruiter.recruits > habits::lightLoad
                             ? std::min(travel.treetopSpeed, habits::pace * travel.posseSpeed())
                             : travel.treetopSpeed;
    const Point spot = context.forest.area(area).spot;
    state.recruiter.area = area;
    beginTask(context, state, task, spot,
              distance(placeNow(state), spot) / speed + travel.landingTime());
}

void moveOn(const Context& context, State& state)
{
    const Point here = state.player.position;
    int nearest = noArea;
    double least = std::numeric_limits<double>::infinity();
    for (int area = 0; area < context.forest.areaCount(); ++area) {
        const double squared = distanceSquared(context.forest.area(area).site, here);
        if (squared < least && hasOneToSpare(context, state, area)) {
            nearest = area;
            least = squared;
        }
    }
    if (nearest == noArea) {
        beginTask(context, state, Task::Resting, here, context.rules.waves.interval);
    } else {
        travelTo(context, state, Task::Travelling, nearest);
    }
}

void inviteOrMoveOn(const Context& context, State& state)
{
    const int area = state.recruiter.area;
    if (!hasOneToSpare(context, state, area)) {
        moveOn(context, state);
        return;
    }
    const Headcount wild = wildIn(context, state, area);
    beginTask(context, state, Task::Inviting, state.player.position,
              habits::secondsToWin + habits::secondsPerOnlooker * (wild[Young] + wild[Adult]));
}

/// Any of the area's creatures is as likely as another.
void winOne(const Context& context, State& state)
{
    Recruiter& recruiter = state.recruiter;
    const Area& place = context.forest.area(recruiter.area);
    const Headcount wild = wildIn(context, state, recruiter.area);
    Headcount& won = recruiter.won[recruiter.area];
    const double drawn = Draw(context.seed, Purpose::Fighting)
                             .of(place.key())
                             .of(totalOf(won))
                             .between(0, totalOf(wild));
    const auto level = static_cast<Level>((drawn < wild[Baby] ? 0 : 1) +
                                          (drawn < wild[Baby] + wild[Young] ? 0 : 1));
    ++won[level];
    ++recruiter.recruits;
    if (level != Baby) {
        const Millionths gain =
            toMillionths(friendlyBody(context.rules, place.species, level).value());
        const Millionths toll = toMillionths(
            habits::recruitingToll * enemyBody(context.rules, place.species, level).value());
        ++recruiter.fighters;
        recruiter.fightersValue += gain;
        recruiter.posse = std::max<Millionths>(0, recruiter.posse + gain - toll);
    }
}

/// If she is early, she waits for the wave.
void takePost(const Context& context, State& state)
{
    Recruiter& recruiter = state.recruiter;
    Soundsystem* soundsystem = raisedIn(state, recruiter.area);
    if (soundsystem == nullptr) {
        return;
    }
    if (soundsystem->hasFallenBy(state.now)) {
        moveOn(context, state);
        return;
    }
    const Millionths each = recruiter.fightersValue / std::max(1, recruiter.fighters);
    soundsystem->garrison = std::min(recruiter.posse, habits::guardsPosted * each);
    recruiter.posse -= soundsystem->garrison;
    beginTask(context, state, Task::Holding, state.player.position, habits::secondsAtPost);
}

void finishTask(const Context& context, State& state)
{
    switch (state.recruiter.task) {
    case Task::Inviting:
        if (hasOneToSpare(context, state, state.recruiter.area)) {
            winOne(context, state);
        }
        [[fallthrough]];
    case Task::Travelling:
        inviteOrMoveOn(context, state);
        break;
    case Task::Answering:
        takePost(context, state);
        break;
    case Task::Holding:
    case Task::Resting:
        moveOn(context, state);
        break;
    }
}

/// When she drops what she is doing for the next wave. She first sees out her stay at a post.
Step callStep(const Context& context, const State& state)
{
    if (state.recruiter.task == Task::Holding || state.order.upcoming().empty() ||
        state.recruiter.waveAnswered > state.clock.wave()) {
        return never;
    }
    return state.clock.nextWaveStep(context.rules.waves) -
           stepsIn(habits::secondsBeforeWave, context.rules.siege.step);
}

} // namespace

void recruiterActs(const Context& context, State& state)
{
    if (state.now >= state.player.busyUntil) {
        finishTask(context, state);
    }
    if (state.now >= callStep(context, state)) {
        sufferAngryLegends(context, state);
        state.recruiter.waveAnswered = state.clock.wave() + 1;
        travelTo(context, state, Task::Answering, state.order.upcoming().front());
    }
}

Step nextRecruiterStep(const Context& context, const State& state)
{
    // While she waits at her post, the next thing to happen is the wave.
    const Step free = state.player.busyUntil > state.now ? state.player.busyUntil : never;
    return std::min(free, callStep(context, state));
}

} // namespace soundcheck::siege
