#include "model/games/coven_rush/full/rules/systems.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/march.h"
#include "model/games/coven_rush/world/population.h"

#include <map>

namespace soundcheck::full {
namespace {

enum class Brood { Resident, Grown };

/// Creatures born in the same way have the same key under any preset. A resident is numbered among
/// those of its level. One that has grown is numbered among all that its area has gained, so that
/// the nth is the same creature whichever wave brings it.
std::uint64_t keyOf(const Area& area, Brood brood, Level level, int number)
{
    const std::uint64_t group = brood == Brood::Grown ? levelCount : level;
    return (area.key() << 40U) ^ (group << 20U) ^ static_cast<std::uint64_t>(number);
}

double paceOf(const Run& run, int species, std::uint64_t key)
{
    const double spread = run.rules.creatures.paceSpread;
    return Draw(run.grounds.seed(), Purpose::Pace).of(key).between(1 - spread, 1 + spread) *
           speciesPace(run.rules, species);
}

void addLegend(Run& run, const Lair& lair)
{
    const Area& area = run.grounds.forest().area(lair.area);
    const Handle body = addCreature(run, {lair.species, Legend, lair.area, lair.centre, 1,
                                          keyOf(area, Brood::Resident, Legend, 0)});
    run.state.legends.push_back({body});
    if (run.rules.game.lairs.baby && lair.area != run.grounds.forest().home()) {
        const std::uint64_t key = keyOf(area, Brood::Resident, Legend, 1);
        const Point beside = lair.centre + Point{0.6 * lair.radius, 0};
        const Handle baby = addCreature(
            run, {lair.species, Baby, lair.area, beside, paceOf(run, lair.species, key), key});
        run.creature(baby).keepsToLair = true;
    }
}

void grow(Run& run, int wave)
{
    const Forest& forest = run.grounds.forest();
    const GrowthRules& growth = run.rules.population.growth;
    for (int index = 0; index < forest.areaCount(); ++index) {
        const Area& area = forest.area(index);
        const int gain = run.state.areas[index].hasWoken()
                             ? 0
                             : growthAt(growth, countScale(run.rules, area.species), wave);
        for (int born = 0; born < gain; ++born) {
            const int number = run.state.areas[index].grown++;
            const Level level = grownLevel(growth, run.grounds.seed(), area, 0, number);
            const std::uint64_t key = keyOf(area, Brood::Grown, level, number);
            const Draw place = Draw(run.grounds.seed(), Purpose::GrowthPlace).of(key);
            addCreature(run, {area.species, level, index, run.grounds.pointIn(index, place),
                              paceOf(run, area.species, key), key});
        }
    }
}

/// Returns how many were there to wake.
int wake(Run& run, int index)
{
    const int soundsystem = raiseSoundsystem(run, index);
    const AreaLife& area = run.state.areas[index];
    const std::vector<Handle> residents = area.wild;
    Happening wave{.kind = Happening::Kind::Wave, .area = index};
    for (const Handle handle : residents) {
        Creature& one = run.creature(handle);
        if (one.standing == Standing::Dazed) {
            continue;
        }
        if (one.level == Baby || area.friendly) {
            makeHappy(run, one);
            continue;
        }
        enrage(run, one);
        one.siege = soundsystem;
        ++wave.count;
        wave.value += valueOf(run, one);
        run.note({Happening::Kind::Enraged, index, handle});
    }
    run.note(wave);
    return static_cast<int>(residents.size());
}

void recordWave(Run& run, WaveRecord record)
{
    State& state = run.state;
    record.at = state.now;
    record.partyValue = partyValue(run);
    record.siegeValue = siegeValue(run);
    record.marching = static_cast<int>(state.enraged.size());
    if (record.area != noArea) {
        record.befriended = state.areas[record.area].befriended;
        record.friendly = state.areas[record.area].friendly;
        if (const int lair = run.grounds.lairIn(record.area); lair != noLair) {
            record.legend = state.legends[lair].mood;
        }
    }
    state.tally.waves.push_back(record);
}

bool waveIsDue(const Run& run)
{
    const State& state = run.state;
    return state.world % ticksPerBeat == 0 && !state.soundsystems.empty() &&
           state.world >= nextWaveAt(run);
}

/// Sends a fallen soundsystem's besiegers on, each to the nearest that stands.
void marchOn(Run& run, int fallen)
{
    State& state = run.state;
    const int area = state.soundsystems[fallen].area;
    Happening fall{.kind = Happening::Kind::Fall, .area = area, .other = fallen};
    std::map<int, Happening> columns;
    std::map<int, double> sieges;
    for (const Handle handle : state.enraged) {
        Creature& one = run.creature(handle);
        const double value = valueOf(run, one);
        if (one.siege != fallen) {
            sieges[one.siege] += value;
            continue;
        }
        ++fall.count;
        fall.value += value;
        one.siege = nearestSoundsystem(state, one.position);
        if (one.target.kind == Target::Soundsystem) {
            one.target = one.siege < 0 ? Target{} : Target{Target::Soundsystem, one.siege};
            one.phase = one.phase == Phase::WindingUp ? Phase::Free : one.phase;
        }
        if (one.siege >= 0) {
            ++columns[one.siege].count;
            columns[one.siege].value += value;
        }
    }
    run.note(fall);
    for (auto& [siege, march] : columns) {
        march.kind = Happening::Kind::March;
        march.area = state.soundsystems[siege].area;
        march.other = area;
        march.joined = sieges[siege];
        run.note(march);
    }
}

void fall(Run& run, int index)
{
    State& state = run.state;
    Soundsystem& soundsystem = state.soundsystems[index];
    soundsystem.health = 0;
    soundsystem.fellAt = state.now + 1;
    soundsystem.penalty = state.clock.bringForward(run.rules.waves, state.world / ticksPerBeat + 1);
    std::erase(state.standing, index);
    state.tally.firstLoss = std::min(state.tally.firstLoss, soundsystem.fellAt);

    for (const Handle handle : std::vector(state.happy)) {
        Creature& one = run.creature(handle);
        if (one.area == soundsystem.area && one.level == Baby) {
            setStanding(run, one, Standing::Gone);
        }
    }
    marchOn(run, index);
    if (state.standing.empty()) {
        state.ending = Ending::Lost;
    }
}

} // namespace

State emptyState(const Rules& rules, const Grounds& grounds)
{
    State state{.clock = WaveClock(rules.waves, beatSeconds)};
    state.witch.hits = rules.game.health.hits;
    state.witch.area = grounds.areaAt(state.witch.position);
    state.areas.resize(grounds.forest().areaCount());
    state.bushes.resize(grounds.bushes().size());
    return state;
}

void populate(Run& run)
{
    State& state = run.state;
    const Grounds& grounds = run.grounds;
    const Forest& forest = grounds.forest();
    state.order = WaveOrder(forest, run.rules.waves, grounds.seed());
    raiseSoundsystem(run, forest.home());
    for (int index = 0; index < forest.areaCount(); ++index) {
        const Area& area = forest.area(index);
        for (const Resident& resident : residentsOf(run.rules, forest, grounds.seed(), index)) {
            addCreature(run, {area.species, resident.level, index, resident.position, resident.pace,
                              keyOf(area, Brood::Resident, resident.level, resident.number)});
        }
    }
    for (const Lair& lair : grounds.lairs()) {
        addLegend(run, lair);
    }
    if (const int lair = grounds.lairIn(forest.home()); lair != noLair) {
        setMood(run, lair, Mood::Happy);
    }
    for (const int bush : grounds.firstBerries()) {
        state.bushes[bush] = Fruit::Berry;
    }
    state.relics = grounds.relics();
    locateWitch(run);
}

int raiseSoundsystem(Run& run, int area)
{
    State& state = run.state;
    const CombatRules& combat = run.rules.combat;
    const bool home = area == run.grounds.forest().home();
    const double health = home ? combat.homeHealth : combat.soundsystemHealth;
    const int index = static_cast<int>(state.soundsystems.size());
    state.soundsystems.push_back({.area = area,
                                  .wave = state.clock.wave(),
                                  .position = run.grounds.forest().area(area).spot,
                                  .radius = home ? combat.homeRadius : combat.soundsystemRadius,
                                  .health = health,
                                  .fullHealth = health});
    state.standing.push_back(index);
    state.areas[area].soundsystem = index;
    return index;
}

void strikeSoundsystem(Run& run, int index, double damage, int species)
{
    Soundsystem& soundsystem = run.state.soundsystems[index];
    if (!soundsystem.stands()) {
        return;
    }
    if (soundsystem.damageBy[species] == 0 && damage > 0) {
        run.note({.kind = Happening::Kind::Siege, .area = soundsystem.area, .other = species});
    }
    soundsystem.damageBy[species] += static_cast<float>(damage);
    soundsystem.health -= damage;
    if (soundsystem.health <= 0) {
        run.state.order.noteFall(run.grounds.forest(), soundsystem.area);
        fall(run, index);
    }
}

bool isAtWaveCap(const Run& run)
{
    return run.state.clock.wave() >= run.rules.simulation.maxWaves && waveIsDue(run);
}

void bringWave(Run& run)
{
    State& state = run.state;
    const WaveRules& waves = run.rules.waves;
    if (!waveIsDue(run)) {
        return;
    }
    state.clock.startWave(waves, state.world / ticksPerBeat);
    WaveRecord record;
    if (state.order.upcoming().empty()) {
        run.note({Happening::Kind::Wave});
    } else {
        grow(run, state.clock.wave());
    }
    for (int woken = 0; woken < waves.areasPerWave && !state.order.upcoming().empty(); ++woken) {
        const int area = state.order.wake(run.grounds.forest(), waves);
        const int wild = wake(run, area);
        if (woken == 0) {
            record.area = area;
            record.wild = wild;
        }
    }
    recordWave(run, record);
}

} // namespace soundcheck::full
