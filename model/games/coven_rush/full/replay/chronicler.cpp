#include "model/games/coven_rush/full/engine/metrics.h"
#include "model/games/coven_rush/full/replay/scene.h"

#include <algorithm>

namespace soundcheck::full {
namespace {

constexpr Tick ticksBetweenLooks = ticks(0.5);
/// A creature that sets on her again within this is still in the same encounter.
constexpr Tick encounterLasts = ticks(30);
/// The pause between a besieger's blows is not quiet.
constexpr Tick quietAfter = ticks(5);

double damageToSoundsystems(const State& state)
{
    double damage = 0;
    for (const Soundsystem& soundsystem : state.soundsystems) {
        damage += soundsystem.fullHealth - std::max(0.0, soundsystem.health);
    }
    return damage;
}

} // namespace

void Chronicler::watch(const Run& run)
{
    const State& state = run.state;
    const std::vector<Happening>& happenings = m_chronicle.happenings;
    // A stray blow is an encounter too.
    for (; m_happeningsSeen < happenings.size(); ++m_happeningsSeen) {
        if (const Happening& each = happenings[m_happeningsSeen];
            each.kind == Happening::Kind::Hit && each.creature != nobody) {
            meet(run, each.creature);
        }
    }

    const bool waveCame = state.clock.wave() > std::ssize(m_chronicle.tolls);
    if (state.now % ticksBetweenLooks == 0 || waveCame || state.ending != Ending::None) {
        look(run);
    }
    m_chronicle.toll.quietSeconds += state.now > m_busyAt + quietAfter ? tickSeconds : 0;
    if (waveCame) {
        m_chronicle.tolls.push_back(m_chronicle.toll);
    }
}

void Chronicler::look(const Run& run)
{
    const State& state = run.state;
    const double damage = damageToSoundsystems(state);
    bool isBusy = damage > m_chronicle.toll.damage || state.witch.mode == Mode::KnockedOut;
    m_chronicle.toll.damage = damage;
    for (const Handle handle : state.fine) {
        const Creature& one = run.creature(handle);
        isBusy = isBusy || one.target.moves();
        if (one.target.kind == Target::Witch) {
            meet(run, handle);
        }
    }
    m_busyAt = isBusy ? state.now : m_busyAt;
}

void Chronicler::meet(const Run& run, Handle handle)
{
    const State& state = run.state;
    Tick& metAt = m_metAt.try_emplace(handle, longAgo).first->second;
    if (state.now > metAt + encounterLasts) {
        m_chronicle.encounters.push_back({.area = state.witch.area,
                                          .creature = handle,
                                          .at = state.now,
                                          .wave = state.clock.wave(),
                                          .level = run.creature(handle).level});
    }
    metAt = m_busyAt = state.now;
}

std::optional<RunOrigin> originOf(const Engine& engine)
{
    const Grounds& grounds = engine.grounds();
    return RunOrigin{engine.schedule().initial(), grounds.forest(), grounds.seed()};
}

RunResult playChronicled(const Engine& engine, const RunRequest& request)
{
    Chronicle chronicle;
    Chronicler chronicler(chronicle);
    chronicle.last = engine.start(&chronicle.happenings);
    const auto watch = [&](const Run& run, const Play&) { chronicler.watch(run); };
    RunResult result = playOut(engine, chronicle.last, request.withDetail,
                               {&chronicle.happenings, watch, request.stop});
    std::vector<ForestEvent> events = eventsOf(engine.grounds(), chronicle);
    engine.schedule().addEvents(events);
    result.detail.events = runLog(std::move(events), originOf(engine));
    return result;
}

} // namespace soundcheck::full
