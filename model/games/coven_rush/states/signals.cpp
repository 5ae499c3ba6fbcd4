#include "model/games/coven_rush/states/journal.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/watch.h"

namespace soundcheck::states {
namespace {

constexpr double homeWatch = 60; // Metres.
/// Less enraged F than this outnumbers nobody.
constexpr double realThreat = 100;

bool isThinned(const TracePoint& point)
{
    return point.standing * 2 <= point.peak;
}

bool isOutnumbered(const TracePoint& point, double times)
{
    return point.enraged > realThreat && point.enraged > times * point.defence;
}

bool isUndefended(const TracePoint& point)
{
    return point.enragedAtHome > 0 && point.ableDefenceAtHome == 0;
}

/// The F at home of those that can fight at least one of the attackers.
double ableDefence(const Run& run, const std::vector<Handle>& attackers)
{
    const RunState& state = run.state;
    const auto isAble = [&](int species) {
        return std::ranges::any_of(attackers, [&](Handle attacker) {
            return state.creatures[attacker].species != run.sparedBy(species);
        });
    };
    double value = 0;
    const auto addBand = [&](const Band& band, Point place) {
        if (distanceSquared(place, {}) > homeWatch * homeWatch) {
            return;
        }
        for (const Handle member : band.members) {
            const Creature& creature = state.creatures[member];
            value += isAble(creature.species) ? fromMillionths(creature.value) : 0;
        }
    };
    addBand(state.army.band, state.army.position);
    for (const Guard& guard : state.guards) {
        addBand(guard.band, guard.lookout.centre());
    }
    for (const HappyLegend& legend : state.happyLegends) {
        if (length(legend.lair) <= run.rules.legends.shotRange &&
            isAble(run.forest.area(legend.area).species)) {
            value += legendValue(run.rules, legend);
        }
    }
    return value;
}

TracePoint tracePoint(Run& run)
{
    RunState& state = run.state;
    const Soundsystem& home = state.soundsystems.front();
    TracePoint point{.standing = static_cast<int>(state.standing.size()),
                     .peak = state.tally.peakStanding,
                     .enraged = enragedValue(state),
                     .defence = defenceValue(run.rules, state),
                     .homeHealthShare =
                         static_cast<double>(home.health) / static_cast<double>(home.fullHealth)};
    if (!state.homeLookout.isPosted()) {
        state.homeLookout = postLookout(state, home.position, homeWatch);
    }
    const std::vector<Handle> attackers = state.homeLookout.inside(state.creatures, state.now);
    for (const Handle attacker : attackers) {
        point.enragedAtHome += fromMillionths(state.creatures[attacker].value);
    }
    point.ableDefenceAtHome = attackers.empty() ? 0 : ableDefence(run, attackers);
    return point;
}

} // namespace

const std::array<Signal, signalCount>& allSignals()
{
    using P = const TracePoint&;
    static constexpr std::array<Signal, signalCount> table{{
        {"signalHalf", "half of peak", "standing is down to half of a peak of 3 or more",
         [](P point) { return point.peak >= 3 && isThinned(point); }},
        {"signalQuarter", "quarter of peak", "standing is down to a quarter of a peak of 4 or more",
         [](P point) { return point.peak >= 4 && point.standing * 4 <= point.peak; }},
        {"signalOneLeft", "one left", "one soundsystem is left of a peak of 3 or more",
         [](P point) { return point.peak >= 3 && point.standing <= 1; }},
        {"signalTwice", "outnumbered ×2", "enraged F is over 100 and over twice the defence F",
         [](P point) { return isOutnumbered(point, 2); }},
        {"signalFourTimes", "outnumbered ×4",
         "enraged F is over 100 and over four times the defence F",
         [](P point) { return isOutnumbered(point, 4); }},
        {"signalUndefended", "home undefended",
         "enraged creatures are at home and nothing there can fight them", isUndefended},
        {"signalThinned", "undefended and thinned",
         "home is undefended and standing is down to half its peak",
         [](P point) { return isUndefended(point) && isThinned(point); }},
        {"signalHomeHurt", "home hurt", "home is under half its health",
         [](P point) { return point.homeHealthShare < 0.5; }},
    }};
    return table;
}

double enragedValue(const RunState& state)
{
    Millionths value = 0;
    for (const Soundsystem& soundsystem : state.soundsystems) {
        value += soundsystem.siegeValue;
    }
    return fromMillionths(value);
}

double defenceValue(const Rules& rules, const RunState& state)
{
    Millionths creatures = state.army.band.value;
    for (const Guard& guard : state.guards) {
        creatures += guard.band.value;
    }
    double value = fromMillionths(creatures);
    for (const HappyLegend& legend : state.happyLegends) {
        value += legendValue(rules, legend);
    }
    return value;
}

void traceSignals(Run& run)
{
    RunState& state = run.state;
    if (state.now < state.traceAt) {
        return;
    }
    state.traceAt = run.after(traceSeconds);
    const TracePoint point = tracePoint(run);
    for (int signal = 0; signal < signalCount; ++signal) {
        if (!state.tally.signalAt[signal] && allSignals()[signal].holds(point)) {
            state.tally.signalAt[signal] = state.now;
            if (run.journal && signal == quarterSignal) {
                run.journal->passedNoReturn(run);
            }
        }
    }
}

} // namespace soundcheck::states
