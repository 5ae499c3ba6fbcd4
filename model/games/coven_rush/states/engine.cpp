#include "model/games/coven_rush/states/engine.h"

#include "model/base/error.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/states/journal.h"
#include "model/games/coven_rush/states/series_recorder.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/watch.h"

#include <utility>

namespace soundcheck::states {
namespace {

constexpr Step stepsBetweenStopChecks = 64;

/// Creatures keep the health and damage that they have until their lot next changes.
void adoptNewRules(Run& run)
{
    run.state.waveLookAt = run.state.now;
    updateMarchSpeeds(run, run.state.now);
    repostLookouts(run);
    chartMenace(run);
}

void playUntil(Run& run, Step until, const std::stop_token& stop)
{
    RunState& state = run.state;
    while (state.now < until && state.ending == Ending::None) {
        if (state.now % stepsBetweenStopChecks == 0 && stop.stop_requested()) {
            throw Cancelled();
        }
        takeStep(run);
    }
}

} // namespace

void takeStep(Run& run)
{
    RunState& state = run.state;
    traceSignals(run);
    if (run.recorder) {
        run.recorder->sampleMinute(run);
    }
    bringWave(run);
    if (state.ending != Ending::None) {
        return;
    }
    moveWitch(run);
    moveArmy(run);
    fight(run);
    checkMoods(run);
    shoot(run);
    besiege(run);
    if (run.journal) {
        run.journal->noteStep(run);
    }
    checkLastStand(run);
    ++state.now;
}

Engine::Engine(const RuleSchedule& schedule, Seed seed)
    : m_schedule(schedule),
      m_seed(seed),
      m_forest(schedule.initial().map, seed)
{
}

RunState Engine::start() const
{
    const Rules& rules = m_schedule.initial();
    RunState state{.clock = WaveClock(rules.waves, step()),
                   .order = WaveOrder(m_forest, rules.waves, m_seed)};
    const RelicRules& relics = rules.states.relics;
    state.witch.relicsToFind =
        relics.fewest + Draw(m_seed, Purpose::Relics).below(relics.most - relics.fewest + 1);

    Run run{rules, m_forest, m_seed, state};
    populate(run);
    if (rules.legends.atHome) {
        makeLegendHappy(run, m_forest.home());
    }
    return state;
}

void Engine::advance(RunState& state, Step until, const Onlookers& onlookers) const
{
    const Step cap = stepsIn(m_schedule.initial().simulation.maxMinutes * 60, step());
    while (state.now < until && state.ending == Ending::None) {
        const Rules& rules = m_schedule.toPlay(state.now, step(), state.clock, state.now);
        Run run{rules, m_forest, m_seed, state, onlookers.journal, onlookers.recorder};
        if (std::exchange(state.rules, &rules) != &rules && state.now > 0) {
            adoptNewRules(run);
        }
        // Any step may bring on a wave, and with it a curve's next rules.
        const Step change =
            m_schedule.hasCurves() ? state.now + 1 : m_schedule.nextChange(state.now, step());
        playUntil(run, std::min({until, cap, change}), onlookers.stop);
        if (state.ending == Ending::None && state.now >= cap && !stopAtWaveCap(run)) {
            state.ending = Ending::TimeCap;
        }
    }
}

} // namespace soundcheck::states
