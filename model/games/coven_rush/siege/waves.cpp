#include "model/base/portable_math.h"
#include "model/games/coven_rush/siege/muster.h"
#include "model/games/coven_rush/siege/narration.h"
#include "model/games/coven_rush/siege/systems.h"
#include "model/games/coven_rush/world/fighting_value.h"
#include "model/games/coven_rush/world/population.h"

#include <utility>

namespace soundcheck::siege {
namespace {

void wakeArea(const Context& context, State& state, int area)
{
    state.standing.push_back(static_cast<int>(state.soundsystems.size()));
    Soundsystem& soundsystem = state.soundsystems.emplace_back(
        context.forest, area, state.clock.wave(), state.now, context.rules.combat);
    const std::size_t firstPack = state.packs.size();
    muster(context, state, area, std::exchange(state.directorAdults, 0), state.packs);
    for (std::size_t index = firstPack; index < state.packs.size(); ++index) {
        Pack& pack = state.packs[index];
        pack.walk = planWalk(pack.walk.from, soundsystem.position, pack.reach + soundsystem.radius,
                             pack.walk.stride);
        pack.setOut(state.now, soundsystem.areaKey, context.rules.simulation.stallChance);
        soundsystem.besiegers.push_back(static_cast<int>(index));
    }
    state.forecast(soundsystem);
    tellWake(context, state, soundsystem);
    if (legendIsHappy(context, area)) {
        postGuard(context, state, area);
    }
}

double directorIncome(const Context& context, const State& state)
{
    const DirectorRules& director = context.rules.siege.director;
    const WaveRules& waves = context.rules.waves;
    const double minutes = (context.secondsAt(state.now) - waves.bootTime) / 60;
    const double progress = director.byWave ? state.clock.wave() : minutes;
    const double planned =
        (director.base + director.perWave * portable::pow(progress, director.power)) *
        (director.byWave ? 1 : waves.interval / 60);
    const double expected = director.expected * minutes;
    const double lead = expected > 0 ? fromMillionths(state.player.value) / expected - 1 : 0;
    return planned * std::max(0.0, 1 + director.alpha * lead);
}

void direct(const Context& context, State& state)
{
    if (!context.rules.siege.director.on || state.order.upcoming().empty()) {
        return;
    }
    state.directorBudget += directorIncome(context, state);
    // The price leaves out the world knobs, so that they make the director's adults harder too.
    const int species = context.forest.area(state.order.upcoming().front()).species;
    const double price = friendlyBody(context.rules, species, Adult).value();
    const double bought = price > 0 ? std::floor(state.directorBudget / price) : 0;

    double inTheField = bought;
    for (const int index : state.standing) {
        inTheField += state.countAt(state.soundsystems[index]);
    }
    checkCreatureCount(inTheField, "director.perWave, director.power or sim.maxWaves");
    state.directorAdults = static_cast<int>(bought);
    state.directorBudget -= bought * price;
}

} // namespace

void startWave(const Context& context, State& state)
{
    const WaveRules& waves = context.rules.waves;
    if (state.clock.wave() > 0) {
        state.waveTallies.push_back(state.tally());
    }
    state.clock.startWave(waves, state.now);
    if (state.order.upcoming().empty()) {
        tellEmptyWave(context, state);
        return;
    }
    state.growthByWave.push_back(context.rules.population.growth);
    for (int woken = 0; woken < waves.areasPerWave && !state.order.upcoming().empty(); ++woken) {
        wakeArea(context, state, state.order.wake(context.forest, waves));
    }
    direct(context, state);

    const Tally tally = state.tally();
    state.peakStanding = std::max(state.peakStanding, tally.standing);
    state.peakSiege = std::max(state.peakSiege, tally.biggestSiege);
}

} // namespace soundcheck::siege
