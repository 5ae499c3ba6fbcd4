#include "model/games/coven_rush/full/engine/engine.h"

#include "model/base/error.h"
#include "model/games/coven_rush/full/bouts/script.h"
#include "model/games/coven_rush/full/rules/systems.h"

#include <numeric>

namespace soundcheck::full {
namespace {

constexpr Tick ticksBetweenStopChecks = 64;

/// The top bot's head start.
void cheerNearestLegends(Run& run)
{
    const std::vector<Lair>& lairs = run.grounds.lairs();
    std::vector<int> order(lairs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int lair) { return length(lairs[lair].centre); });
    order.resize(std::min<std::size_t>(order.size(), run.rules.bot.happyLegends));
    for (const int lair : order) {
        setMood(run, lair, Mood::Happy);
    }
}

const Rules& rulesToPlay(const RuleSchedule& schedule, const State& state)
{
    return schedule.toPlay(state.now / ticksPerBeat, beatSeconds, state.clock,
                           state.world / ticksPerBeat);
}

/// It stops early where a curve brings other rules.
void playUntil(Run& run, Play& play, Tick until, const Engine& engine, const Onlookers& onlookers)
{
    State& state = play.state;
    const arena::Script* script = engine.script();
    const RuleSchedule& schedule = engine.schedule();
    while (state.now < until && state.ending == Ending::None &&
           (!schedule.hasCurves() || &rulesToPlay(schedule, state) == &run.rules)) {
        if (state.now % ticksBetweenStopChecks == 0 && onlookers.stop.stop_requested()) {
            throw Cancelled();
        }
        if (script != nullptr) {
            takeStep(run, arena::steer(run, *script, play.bout));
            arena::referee(run, *script, play.bout);
        } else {
            takeStep(run, decide(run, play.bot));
        }
        if (onlookers.watch) {
            onlookers.watch(run, play);
        }
    }
}

} // namespace

Engine::Engine(const RuleSchedule& schedule, Seed seed, const arena::Script* script)
    : m_schedule(schedule),
      m_script(script),
      m_grounds(script != nullptr ? Grounds::open(schedule.initial(), seed,
                                                  script->setup.areaRadius, script->lairs)
                                  : Grounds(schedule.initial(), seed))
{
}

Run Engine::runOf(Play& play) const
{
    const Step last = std::max(0, play.state.now - 1) / ticksPerBeat;
    return {m_schedule.at(last, beatSeconds, play.state.clock.wave()), m_grounds, play.state};
}

Play Engine::start(std::vector<Happening>* journal) const
{
    const Rules& rules = m_schedule.initial();
    Play play{emptyState(rules, m_grounds)};
    Run run(rules, m_grounds, play.state, journal);
    if (m_script != nullptr) {
        play.bout = arena::stage(run, *m_script);
        return play;
    }
    populate(run);
    if (rules.bot.buff != StartingBuff::None) {
        gainBuff(run, {static_cast<int>(rules.bot.buff) - 1});
    }
    if (rules.bot.kind == BotKind::Top) {
        cheerNearestLegends(run);
    }
    return play;
}

void Engine::advance(Play& play, Tick until, const Onlookers& onlookers) const
{
    State& state = play.state;
    // An arena has a cap of its own, which its referee calls.
    const Tick cap = m_script != nullptr ? ticks(m_script->setup.timeCap)
                                         : ticks(m_schedule.initial().simulation.maxMinutes * 60);
    while (state.now < until && state.ending == Ending::None) {
        Run run(rulesToPlay(m_schedule, state), m_grounds, state, onlookers.journal);
        const Step change = m_schedule.nextChange(state.now / ticksPerBeat, beatSeconds);
        const auto changeAt = static_cast<Tick>(std::min<Step>(change, cap) * ticksPerBeat);
        playUntil(run, play, std::min({until, cap, changeAt}), *this, onlookers);
        if (state.ending == Ending::None && state.now >= cap) {
            state.ending = isAtWaveCap(run) ? Ending::WaveCap : Ending::TimeCap;
        }
    }
}

} // namespace soundcheck::full
