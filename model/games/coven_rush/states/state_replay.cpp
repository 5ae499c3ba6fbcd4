#include "model/games/coven_rush/states/state_replay.h"

#include "model/games/coven_rush/states/metrics.h"
#include "model/games/coven_rush/states/scene.h"
#include "model/games/coven_rush/states/series_recorder.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/wording.h"
#include "model/games/coven_rush/world/terrain.h"
#include "model/lab/watching/keyframes.h"

#include <map>

namespace soundcheck::states {
namespace {

constexpr std::size_t keyframeBytes = 16'000'000;
constexpr std::size_t fewestKeyframes = 4;
constexpr std::size_t mostKeyframes = 64;

/// As many as fit the budget, judged by the last state, which is the largest.
std::size_t keyframeCount(const RunState& last)
{
    const std::size_t bytes = last.areas.size() * sizeof(AreaLife) +
                              last.tally.born * sizeof(Birth) +
                              last.creatures.size() * sizeof(Creature);
    return std::clamp(keyframeBytes / bytes, fewestKeyframes, mostKeyframes);
}

/// Collects the lines of the power meter.
class Tracer {
public:
    void sample(const Rules& rules, const Forest& forest, const RunState& state)
    {
        const double time = static_cast<double>(state.now) * rules.states.step;
        const std::array values{fromMillionths(state.army.band.value), defenceValue(rules, state),
                                enragedValue(state), static_cast<double>(state.tally.invites),
                                static_cast<double>(state.angryLegends.size())};
        for (std::size_t line = 0; line < values.size(); ++line) {
            m_totals[line].samples.push_back({time, values[line]});
        }
        for (const int index : state.standing) {
            const Soundsystem& soundsystem = state.soundsystems[index];
            if (soundsystem.siegeCount > 0 && !m_sieges.contains(index)) {
                m_sieges[index] = {"Siege of " + areaName(forest, soundsystem.area), "F",
                                   eachSiege};
            }
            if (const auto siege = m_sieges.find(index); siege != m_sieges.end()) {
                siege->second.samples.push_back({time, fromMillionths(soundsystem.siegeValue)});
            }
        }
    }

    std::vector<Trace> finish()
    {
        for (auto& [index, trace] : m_sieges) {
            m_totals.push_back(std::move(trace));
        }
        return std::move(m_totals);
    }

private:
    std::vector<Trace> m_totals{{"Army", "F", ""},
                                {"Defence", "F", ""},
                                {"Enraged", "F", ""},
                                {"Invites", "", ""},
                                {"Angry legends", "", ""}};
    std::map<int, Trace> m_sieges; ///< By soundsystem.
};

class StateReplay final : public ForestReplay {
public:
    StateReplay(const RunSpec& spec, const std::stop_token& stop)
        : m_spec(spec),
          m_schedule(spec),
          m_engine(m_schedule, spec.seed),
          m_scenery(m_engine),
          m_last(m_engine.start())
    {
        SeriesRecorder recorder;
        m_result = playOut(m_engine, m_last, {&m_journal, &recorder, stop});
        playAgain(stop);
    }

    const RunSpec& spec() const override { return m_spec; }
    const RunResult& result() const override { return m_result; }
    double frameTime() const override { return m_engine.step(); }
    std::int64_t lastFrame() const override { return m_last.now; }
    const std::vector<ForestEvent>& forestEvents() const override { return m_journal.events; }
    const std::vector<Trace>& traces() const override { return m_traces; }

    std::optional<RunOrigin> origin() const override
    {
        return RunOrigin{m_schedule.initial(), m_engine.forest(), m_spec.seed};
    }

    ForestFrame forestFrame(std::int64_t index) const override
    {
        return frameOf(sceneOf(stateAt(index)));
    }

    Inspection inspect(const Subject& subject, std::int64_t index) const override
    {
        return inspectionOf(sceneOf(stateAt(index)), subject);
    }

private:
    /// Now that the run's length and size are known, its keyframes can be spaced to suit.
    void playAgain(const std::stop_token& stop)
    {
        const std::size_t count = keyframeCount(m_last);
        m_keyframes = Keyframes<RunState>(count, m_last.now / static_cast<Step>(count) + 1);
        const Step traceSteps = stepsIn(traceSeconds, m_engine.step());
        Tracer tracer;
        RunState state = m_engine.start();
        while (state.now < m_last.now) {
            if (state.now == m_keyframes.nextStep()) {
                m_keyframes.add(state);
            }
            if (state.now % traceSteps == 0) {
                tracer.sample(m_engine.rulesAt(state.now, state.clock.wave()), m_engine.forest(),
                              state);
            }
            const Step nextTrace = (state.now / traceSteps + 1) * traceSteps;
            m_engine.advance(state, std::min(nextTrace, m_keyframes.nextStep()), {.stop = stop});
        }
        tracer.sample(m_engine.rulesAt(m_last.now, m_last.clock.wave()), m_engine.forest(), m_last);
        m_traces = tracer.finish();
    }

    RunState stateAt(Step index) const
    {
        if (index >= m_last.now) {
            return m_last;
        }
        RunState state = m_keyframes.before(std::max<Step>(0, index));
        m_engine.advance(state, index);
        return state;
    }

    /// A frame shows the rules of the step that led to it.
    Scene sceneOf(const RunState& state) const
    {
        return {m_engine.rulesAt(state.now - 1, state.clock.wave()),
                m_engine.forest(),
                m_scenery,
                m_journal,
                state,
                m_last};
    }

    RunSpec m_spec;
    RuleSchedule m_schedule;
    Engine m_engine;
    Scenery m_scenery;
    RunState m_last;
    Journal m_journal;
    RunResult m_result;
    Keyframes<RunState> m_keyframes;
    std::vector<Trace> m_traces;
};

} // namespace

std::shared_ptr<const Replay> openReplay(const RunSpec& spec, const std::stop_token& stop)
{
    return std::make_shared<const StateReplay>(spec, stop);
}

} // namespace soundcheck::states
