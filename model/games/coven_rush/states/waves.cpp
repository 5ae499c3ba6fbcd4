#include "model/games/coven_rush/states/birthplace.h"
#include "model/games/coven_rush/states/journal.h"
#include "model/games/coven_rush/states/lots.h"
#include "model/games/coven_rush/states/series_recorder.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/watch.h"

namespace soundcheck::states {
namespace {

void addWild(RunState& state, const Birth& birth)
{
    AreaLife& area = state.areas[birth.area];
    area.wild.push_back(birth);
    ++area.kin;
    ++state.recruitsLeft;
    ++state.tally.born;
}

void grow(Run& run, int wave)
{
    const GrowthRules& growth = run.rules.population.growth;
    std::array<int, allSpecies.size()> gains{};
    for (int species = 0; species < run.rules.map.speciesCount; ++species) {
        gains[species] = growthAt(growth, countScale(run.rules, species), wave);
    }
    for (int index = 0; index < run.forest.areaCount(); ++index) {
        const Area& area = run.forest.area(index);
        const int gain = run.state.areas[index].hasWoken() ? 0 : gains[area.species];
        for (int number = 0; number < gain; ++number) {
            const Level level = grownLevel(growth, run.seed, area, wave, number);
            addWild(run.state, {index, wave, number, level});
        }
        // Loss penalties can bring more waves than the check before the run allowed for.
        checkCreatureCount(run.state.tally.born, "population.growth.perWave, party.lossPenalty, "
                                                 "the size of the map or sim.maxWaves");
    }
}

void wake(Run& run, int index)
{
    RunState& state = run.state;
    AreaLife& area = state.areas[index];
    raiseSoundsystem(run, index);
    state.recruitsLeft -= static_cast<int>(area.wild.size());
    if (Guard* guard = findGuard(state, index)) {
        postGuard(run, *guard);
    }

    const Birthplace birthplace(run.rules, run.forest, run.seed, index);
    for (const Birth& birth : area.wild) {
        if (birth.level > Baby) {
            const Resident resident = birthplace.of(birth);
            const Handle handle = enrage(run, birth, resident.position, resident.pace);
            area.wokenValue += fromMillionths(state.creatures[handle].value);
        }
    }
    std::erase_if(area.wild, [](const Birth& birth) { return birth.level > Baby; });
    if (area.happyFighters > 0 && area.enraged > 0) {
        area.localFight = LocalFight::Open;
    }
    if (run.journal) {
        run.journal->woke(run, index);
    }
}

void endWave(Run& run)
{
    Tally& tally = run.state.tally;
    const int wave = run.state.clock.wave();
    const double idleSeconds = static_cast<double>(tally.idleSteps) * run.step();
    const bool starving = run.rules.states.witch.policy != Policy::Idle &&
                          idleSeconds >= run.rules.waves.interval / 2;
    if (wave > 0 && starving && !tally.starvedIn) {
        tally.starvedIn = wave;
    }
    if (wave > 0 && run.recorder) {
        run.recorder->sampleWave(run);
    }
    tally.idleSteps = 0;
}

void findRelic(Run& run, int wave)
{
    Witch& witch = run.state.witch;
    if (wave % run.rules.states.relics.every == 0 && witch.relicsToFind > 0) {
        --witch.relicsToFind;
        ++witch.relicsHeld;
    }
}

} // namespace

void populate(Run& run)
{
    RunState& state = run.state;
    state.areas.resize(run.forest.areaCount());
    raiseSoundsystem(run, run.forest.home());
    for (int area = 0; area < run.forest.areaCount(); ++area) {
        if (area == run.forest.home()) {
            continue;
        }
        for (const Level level : {Baby, Young, Adult}) {
            const int count = startingCount(run.rules, run.forest.area(area), level);
            for (int number = 0; number < count; ++number) {
                addWild(state, {area, 0, number, level});
            }
        }
        if (state.areas[area].kin == 0) {
            watchForKin(run, area);
        }
    }
}

int raiseSoundsystem(Run& run, int area)
{
    RunState& state = run.state;
    const CombatRules& combat = run.rules.combat;
    const bool home = area == run.forest.home();
    const Millionths health = toMillionths(home ? combat.homeHealth : combat.soundsystemHealth);
    const int index = static_cast<int>(state.soundsystems.size());
    state.soundsystems.push_back({.area = area,
                                  .wave = state.clock.wave(),
                                  .position = run.forest.area(area).spot,
                                  .radius = home ? combat.homeRadius : combat.soundsystemRadius,
                                  .health = health,
                                  .fullHealth = health,
                                  .raisedAt = state.now});
    state.standing.push_back(index);
    state.areas[area].soundsystem = index;
    state.tally.peakStanding =
        std::max(state.tally.peakStanding, static_cast<int>(state.standing.size()));
    return index;
}

bool wakesNext(const Run& run, int area)
{
    const std::span<const int> upcoming = run.state.order.upcoming();
    const auto found = std::ranges::find(upcoming, area);
    return found != upcoming.end() && found - upcoming.begin() < run.rules.waves.areasPerWave;
}

bool stopAtWaveCap(Run& run)
{
    const WaveClock& clock = run.state.clock;
    if (clock.wave() < run.rules.simulation.maxWaves ||
        run.state.now < clock.nextWaveStep(run.rules.waves)) {
        return false;
    }
    endWave(run);
    run.state.ending = Ending::WaveCap;
    return true;
}

void bringWave(Run& run)
{
    RunState& state = run.state;
    const WaveRules& waves = run.rules.waves;
    if (state.now < state.waveLookAt) {
        return;
    }
    state.waveLookAt = state.clock.nextWaveStep(waves);
    if (state.now < state.waveLookAt || stopAtWaveCap(run)) {
        return;
    }
    endWave(run);
    state.clock.startWave(waves, state.now);
    findRelic(run, state.clock.wave());
    // A guard is kept until now even if empty, since she often refills it moments later.
    std::erase_if(state.guards, [](const Guard& guard) { return guard.band.members.empty(); });
    if (state.order.upcoming().empty()) {
        if (run.journal) {
            run.journal->woke(run, noArea);
        }
        return;
    }
    grow(run, state.clock.wave());
    for (int woken = 0; woken < waves.areasPerWave && !state.order.upcoming().empty(); ++woken) {
        wake(run, state.order.wake(run.forest, waves));
    }
}

} // namespace soundcheck::states
