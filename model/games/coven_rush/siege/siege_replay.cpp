#include "model/games/coven_rush/siege/siege_replay.h"

#include "model/games/coven_rush/siege/inspection.h"
#include "model/games/coven_rush/siege/measures.h"
#include "model/games/coven_rush/siege/picture.h"
#include "model/games/coven_rush/world/terrain.h"
#include "model/lab/watching/keyframes.h"

#include <set>

namespace soundcheck::siege {
namespace {

/// A level stretch needs only its two ends.
void extend(Trace& trace, double time, Millionths amount)
{
    const double value = fromMillionths(amount);
    std::vector<Trace::Sample>& samples = trace.samples;
    const std::size_t size = samples.size();
    if (size >= 2 && samples[size - 1].value == value && samples[size - 2].value == value) {
        samples.pop_back();
    }
    samples.push_back({time, value});
}

/// Every line is close to straight between events, so it is sampled on both sides of each.
std::vector<Trace> tracesOf(const Engine& engine, const State& end, const std::set<Step>& steps)
{
    std::vector<Trace> traces{{"Player", "F", ""}, {"All sieges", "F", ""}};
    const std::size_t firstSiege = traces.size();
    for (const Soundsystem& soundsystem : end.soundsystems) {
        traces.push_back(
            {"Siege of " + areaName(engine.forest(), soundsystem.area), "F", eachSiege});
    }
    State state = engine.start();
    for (const Step step : steps) {
        engine.advance(state, step);
        const double time = engine.firstContext().secondsAt(step);
        extend(traces[0], time, state.player.value);
        if (state.ending != Ending::Lost) {
            extend(traces[1], time, state.tally().allSieges);
        }
        for (const int index : state.standing) {
            extend(traces[firstSiege + index], time, state.soundsystems[index].siegeValue);
        }
    }
    return traces;
}

class SiegeReplay final : public ForestReplay {
public:
    SiegeReplay(const RunSpec& spec, std::stop_token stop)
        : m_spec(spec),
          m_schedule(spec),
          m_engine(m_schedule, spec.seed),
          m_result(measureRun(m_engine, {spec.seed, true, std::move(stop), true})),
          m_scenery(sceneryOf(m_engine.firstContext())),
          m_end(m_engine.start())
    {
        while (m_end.ending == Ending::None) {
            m_keyframes.add(m_end);
            m_engine.advance(m_end, m_keyframes.nextStep(), &m_events);
        }
        m_schedule.addEvents(m_events);

        std::set<Step> steps{0};
        for (const ForestEvent& event : m_events) {
            steps.insert({std::max<Step>(0, indexAt(event.time) - 1), indexAt(event.time)});
        }
        m_traces = tracesOf(m_engine, m_end, steps);
    }

    const RunSpec& spec() const override { return m_spec; }
    const RunResult& result() const override { return m_result; }
    double frameTime() const override { return m_schedule.initial().siege.step; }
    std::int64_t lastFrame() const override { return m_end.now; }
    const std::vector<ForestEvent>& forestEvents() const override { return m_events; }
    const std::vector<Trace>& traces() const override { return m_traces; }

    std::optional<RunOrigin> origin() const override
    {
        return RunOrigin{m_schedule.initial(), m_engine.forest(), m_spec.seed};
    }

    ForestFrame forestFrame(std::int64_t index) const override
    {
        const State state = stateAt(index);
        return frameOf(m_engine.contextOf(state), m_scenery, state);
    }

    Inspection inspect(const Subject& subject, std::int64_t index) const override
    {
        const State state = stateAt(index);
        const Context context = m_engine.contextOf(state);
        return inspectSubject({context, state, m_end, m_events}, subject);
    }

private:
    State stateAt(Step index) const
    {
        State state = m_keyframes.before(std::max<Step>(0, index));
        m_engine.advance(state, index);
        return state;
    }

    RunSpec m_spec;
    RuleSchedule m_schedule;
    Engine m_engine;
    RunResult m_result;
    Scenery m_scenery;
    State m_end;
    Keyframes<State> m_keyframes{32, 512};
    std::vector<ForestEvent> m_events;
    std::vector<Trace> m_traces;
};

} // namespace

std::shared_ptr<const Replay> openReplay(const RunSpec& spec, std::stop_token stop)
{
    return std::make_shared<const SiegeReplay>(spec, std::move(stop));
}

} // namespace soundcheck::siege
