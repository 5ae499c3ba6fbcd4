#include "model/games/coven_rush/states/journal.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/watch.h"

#include <utility>

namespace soundcheck::states {
namespace {

/// The share of its range at which the table of reaches puts a raven.
constexpr double listedRavenRange = 0.9;

double hurry(const Run& run)
{
    return run.state.lastStand ? run.rules.states.lastStand.factor : 1;
}

double strideOf(const Run& run, const Creature& creature)
{
    return marchSpeed(run.rules, creature.pace) * hurry(run) * run.step();
}

double strikingDistance(const Run& run, const Creature& creature)
{
    const Reach kind = allSpecies[creature.species].reach;
    double reach = reachOf(run.rules, kind, creature.level);
    if (kind == Reach::Raven && run.rules.creatures.reachRule == ReachRule::BySpecies) {
        reach *= run.rules.states.ravenRange / listedRavenRange;
    }
    return reach + run.state.soundsystems[creature.target].radius;
}

void startWalk(Run& run, Handle handle, Point from, Step setOut)
{
    RunState& state = run.state;
    Creature& creature = state.creatures[handle];
    creature.walk = planWalk(from, state.soundsystems[creature.target].position,
                             strikingDistance(run, creature), strideOf(run, creature));
    creature.setOut = setOut;
    creature.doing = Doing::Marching;
    ++creature.leg;
    state.arrivals.push({setOut + creature.walk.steps, handle, creature.leg});
    announceWalk(state, handle);
}

void arrive(Run& run, Creature& creature)
{
    Soundsystem& target = run.state.soundsystems[creature.target];
    const auto marcher = creature.birth.tagged(run.forest.area(creature.birth.area).key());
    if (stallsAfter(creature.walk, run.rules, run.seed, marcher,
                    run.forest.area(target.area).key())) {
        creature.doing = Doing::Stalled;
    } else {
        creature.doing = Doing::Striking;
        target.damage += creature.damage;
    }
}

void takeArrivals(Run& run)
{
    RunState& state = run.state;
    while (!state.arrivals.empty() && state.arrivals.top().at <= state.now) {
        Arrival arrival = state.arrivals.top();
        state.arrivals.pop();
        Creature& creature = state.creatures[arrival.creature];
        if (creature.lot != Lot::Enraged || creature.leg != arrival.leg) {
            continue;
        }
        arrival.at = creature.setOut + creature.walk.steps;
        if (arrival.at > state.now) {
            state.arrivals.push(arrival);
        } else {
            arrive(run, creature);
        }
    }
}

/// One that is in a fight neither marches nor strikes.
void holdFighters(RunState& state)
{
    for (const Handle handle : state.fighting) {
        Creature& creature = state.creatures[handle];
        if (creature.lot != Lot::Enraged) {
            continue;
        }
        if (creature.doing == Doing::Marching) {
            ++creature.setOut;
        } else if (creature.doing == Doing::Striking) {
            state.soundsystems[creature.target].spared += creature.damage;
        }
    }
}

/// No more than `most`, so that it fits.
Millionths hurried(Millionths blows, double factor, Millionths most)
{
    return static_cast<Millionths>(
        std::min(static_cast<double>(blows) * factor, static_cast<double>(most)));
}

/// Returns whether any soundsystem has no health left.
bool strike(Run& run)
{
    const double factor = hurry(run);
    bool anyDown = false;
    for (const int index : run.state.standing) {
        Soundsystem& soundsystem = run.state.soundsystems[index];
        if (soundsystem.damage == 0) {
            continue;
        }
        const Millionths blows = soundsystem.damage - std::exchange(soundsystem.spared, 0);
        const Millionths dealt = factor == 1 ? blows : hurried(blows, factor, soundsystem.health);
        soundsystem.health = std::max<Millionths>(0, soundsystem.health - dealt);
        anyDown = anyDown || soundsystem.health == 0;
    }
    return anyDown;
}

void fall(Run& run, int index)
{
    RunState& state = run.state;
    Soundsystem& soundsystem = state.soundsystems[index];
    const Step next = state.now + 1;
    soundsystem.fellAt = next;
    state.order.noteFall(run.forest, soundsystem.area);
    AreaLife& area = state.areas[soundsystem.area];
    if (area.localFight == LocalFight::Open) {
        area.localFight = LocalFight::Lost;
    }
    const bool penalised = soundsystem.area != run.forest.home() && !state.standing.empty();
    const double penalty = penalised ? state.clock.bringForward(run.rules.waves, next) : 0;
    state.waveLookAt = next;
    if (run.journal) {
        run.journal->fell(run, soundsystem, penalty);
    }
}

void marchOn(Run& run, int ruin)
{
    RunState& state = run.state;
    const Step next = state.now + 1;
    std::vector<Handle> marchers;
    for (const Handle handle : state.enraged) {
        const Creature& creature = state.creatures[handle];
        if (creature.target == ruin) {
            leaveSiege(run, creature);
            marchOnNearest(run, handle, creature.position(next), next);
            marchers.push_back(handle);
        }
    }
    if (run.journal) {
        run.journal->marchedOn(run, ruin, marchers);
    }
}

void takeFalls(Run& run)
{
    RunState& state = run.state;
    const auto isDown = [&](int index) { return state.soundsystems[index].health == 0; };
    std::vector<int> ruins;
    std::ranges::copy_if(state.standing, std::back_inserter(ruins), isDown);
    std::erase_if(state.standing, isDown);
    for (const int ruin : ruins) {
        fall(run, ruin);
    }
    if (state.standing.empty()) {
        state.ending = Ending::Lost;
        return;
    }
    for (const int ruin : ruins) {
        marchOn(run, ruin);
    }
}

} // namespace

void marchOnNearest(Run& run, Handle handle, Point from, Step setOut)
{
    RunState& state = run.state;
    Creature& creature = state.creatures[handle];
    double least = std::numeric_limits<double>::infinity();
    for (const int index : state.standing) {
        const double away = distanceSquared(state.soundsystems[index].position, from);
        if (away < least) {
            creature.target = index;
            least = away;
        }
    }
    Soundsystem& target = state.soundsystems[creature.target];
    target.siegeValue += creature.value;
    ++target.siegeCount;
    startWalk(run, handle, from, setOut);
    noteTurn(run, creature, Turn::Marched);
}

void leaveSiege(Run& run, const Creature& creature)
{
    Soundsystem& target = run.state.soundsystems[creature.target];
    target.siegeValue -= creature.value;
    --target.siegeCount;
    if (creature.doing == Doing::Striking) {
        target.damage -= creature.damage;
    }
}

void updateMarchSpeeds(Run& run, Step from)
{
    for (const Handle handle : run.state.enraged) {
        const Creature& creature = run.state.creatures[handle];
        const bool walking = creature.walked(from) < creature.walk.steps;
        if (walking && creature.walk.stride != strideOf(run, creature)) {
            startWalk(run, handle, creature.position(from), from);
        }
    }
}

void besiege(Run& run)
{
    takeArrivals(run);
    holdFighters(run.state);
    if (strike(run)) {
        takeFalls(run);
    }
}

void checkLastStand(Run& run)
{
    RunState& state = run.state;
    const LastStandRules& rules = run.rules.states.lastStand;
    if (state.lastStand || state.standing.empty() || state.clock.wave() < rules.fromWave ||
        static_cast<double>(state.standing.size()) > rules.share * state.tally.peakStanding) {
        return;
    }
    state.lastStand = true;
    updateMarchSpeeds(run, state.now + 1);
    if (run.journal) {
        run.journal->beganLastStand(run);
    }
}

} // namespace soundcheck::states
