#include "model/games/coven_rush/siege/engine.h"

#include "model/games/coven_rush/siege/narration.h"
#include "model/games/coven_rush/siege/systems.h"

namespace soundcheck::siege {
namespace {

bool waveIsDue(const Context& context, const State& state)
{
    return state.clock.isDue(context.rules.waves, state.now);
}

/// Until this step, the only changes are ones that follow from a formula.
Step nextEvent(const Context& context, const State& state)
{
    Step next = std::min({state.clock.nextWaveStep(context.rules.waves),
                          nextPlayerStep(context, state), nextGuardStep(state)});
    for (const int index : state.standing) {
        next = std::min(next, state.soundsystems[index].fallsAt);
    }
    return std::max(next, state.now + 1);
}

bool reachedWaveCap(const Context& context, const State& state)
{
    return state.clock.wave() >= context.rules.simulation.maxWaves && waveIsDue(context, state);
}

Ending endingOf(const Context& context, const State& state, Step lastStep)
{
    if (state.standing.empty()) {
        return Ending::Lost;
    }
    if (reachedWaveCap(context, state)) {
        return Ending::WaveCap;
    }
    return state.now >= lastStep ? Ending::TimeCap : Ending::None;
}

void checkEnding(const Context& context, State& state, Step lastStep)
{
    state.ending = endingOf(context, state, lastStep);
    if (state.ending == Ending::WaveCap) {
        state.waveTallies.push_back(state.tally());
    }
    if (state.ending != Ending::None) {
        tellEnd(context, state);
    }
}

/// How many of the coming steps pass before any soundsystem is struck.
Step quietStepsIn(const State& state, Step steps)
{
    for (const int index : state.standing) {
        for (const Pack& pack : state.packsAt(state.soundsystems[index])) {
            if (pack.blow > 0) {
                steps = std::clamp<Step>(pack.firstBlow - state.now, 0, steps);
            }
        }
    }
    return steps;
}

/// Plays one step in full, and as many quiet ones after it as there are before `limit`.
void playToNextEvent(const Context& context, State& state, Step limit)
{
    if (waveIsDue(context, state)) {
        startWave(context, state);
    }
    playerActs(context, state);
    engageGuards(context, state);

    const Step steps = std::min(limit, nextEvent(context, state)) - state.now;
    if (context.events != nullptr) {
        state.quietSteps += quietStepsIn(state, steps);
    }
    growPlayer(context, state, steps - 1);
    state.now += steps;
    fightGuards(context, state, steps);
    resolveFalls(context, state);
}

} // namespace

Engine::Engine(const RuleSchedule& schedule, Seed seed)
    : m_schedule(schedule),
      m_seed(seed),
      m_forest(schedule.initial().map, seed)
{
}

State Engine::start() const
{
    const Rules& rules = m_schedule.initial();
    State state{.clock = WaveClock(rules.waves, rules.siege.step),
                .order = WaveOrder(m_forest, rules.waves, m_seed)};
    constexpr std::size_t usualWaves = 32;
    state.growthByWave.reserve(usualWaves);
    state.waveTallies.reserve(usualWaves);
    state.soundsystems.reserve(usualWaves);
    state.packs.reserve(4 * usualWaves);
    state.soundsystems.emplace_back(m_forest, m_forest.home(), 0, 0, rules.combat);
    state.standing.push_back(0);
    return state;
}

void Engine::advance(State& state, Step target, std::vector<ForestEvent>* events) const
{
    const double step = m_schedule.initial().siege.step;
    const Step lastStep = stepsIn(m_schedule.initial().simulation.maxMinutes * 60, step);
    while (state.ending == Ending::None && state.now < target) {
        const Context context = contextOf(state, events);
        Step limit = std::min({target, lastStep, m_schedule.nextChange(state.now, step)});
        if (m_schedule.hasCurves() && waveIsDue(context, state)) {
            limit = state.now + 1;
        }
        // Any event may bring on a wave, and with it a curve's next rules.
        do {
            playToNextEvent(context, state, limit);
            checkEnding(state.now < limit ? context : contextOf(state, events), state, lastStep);
        } while (state.ending == Ending::None && state.now < limit && !m_schedule.hasCurves());
    }
}

Context Engine::contextOf(const State& state, std::vector<ForestEvent>* events) const
{
    const double step = m_schedule.initial().siege.step;
    return {m_schedule.toPlay(state.now, step, state.clock, state.now), m_forest, m_seed, events};
}

} // namespace soundcheck::siege
