#include "model/games/coven_rush/full/replay/full_replay.h"

#include "model/games/coven_rush/full/engine/metrics.h"
#include "model/games/coven_rush/full/replay/rewinder.h"
#include "model/games/coven_rush/full/replay/scene.h"
#include "model/games/coven_rush/world/terrain.h"

#include <map>

namespace soundcheck::full {
namespace {

constexpr Tick ticksBetweenTraces = ticks(5);

/// Collects the lines of the power meter.
class Tracer {
public:
    void sample(const Run& run)
    {
        const State& state = run.state;
        const double time = secondsOf(state.now);
        const std::array values{partyValue(run), valueOf(run, state.parked), siegeValue(run),
                                static_cast<double>(state.tally.befriended),
                                static_cast<double>(legendsIn(state, Mood::Angry))};
        for (std::size_t line = 0; line < values.size(); ++line) {
            m_totals[line].samples.push_back({time, values[line]});
        }
        std::map<int, double> sieges;
        for (const Siege& siege : siegesOf(run)) {
            const int area = state.soundsystems[siege.soundsystem].area;
            sieges[siege.soundsystem] = siege.value;
            m_sieges.try_emplace(
                siege.soundsystem,
                Trace{"Siege of " + areaName(run.grounds.forest(), area), "F", eachSiege});
        }
        for (auto& [soundsystem, trace] : m_sieges) {
            if (state.soundsystems[soundsystem].stands()) {
                trace.samples.push_back({time, sieges[soundsystem]});
            }
        }
    }

    std::vector<Trace> finish()
    {
        for (auto& [soundsystem, trace] : m_sieges) {
            m_totals.push_back(std::move(trace));
        }
        return std::move(m_totals);
    }

private:
    std::vector<Trace> m_totals{{"Her party", "F", ""},
                                {"Parked", "F", ""},
                                {"Enraged", "F", ""},
                                {"Befriended", "", ""},
                                {"Angry legends", "", ""}};
    std::map<int, Trace> m_sieges; ///< By soundsystem.
};

std::shared_ptr<const ForestTerrain> terrainOf(const Grounds& grounds, const Rules& rules)
{
    ForestTerrain terrain = *makeTerrain(grounds.forest(), rules.map);
    terrain.bushes = grounds.bushes();
    return std::make_shared<const ForestTerrain>(std::move(terrain));
}

class GameReplay final : public ForestReplay {
public:
    GameReplay(const RunSpec& spec, const std::stop_token& stop)
        : m_spec(spec),
          m_schedule(spec),
          m_engine(m_schedule, spec.seed)
    {
        m_chronicle.terrain = terrainOf(m_engine.grounds(), m_schedule.initial());
        m_timesheet.pursuits = pursuitNames();
        Play& play = m_chronicle.last;
        play = m_engine.start(&m_chronicle.happenings);

        Tracer tracer;
        Chronicler chronicler(m_chronicle);
        const auto watch = [&](const Run& run, const Play& now) {
            chronicler.watch(run);
            note(run, now, tracer);
        };
        note(m_engine.runOf(play), play, tracer);
        m_result = playOut(m_engine, play, true, {&m_chronicle.happenings, watch, stop});
        tracer.sample(m_engine.runOf(play));
        m_traces = tracer.finish();
        m_events = eventsOf(m_engine.grounds(), m_chronicle);
        m_schedule.addEvents(m_events);
        m_result.detail.events = runLog(m_events, originOf(m_engine));
    }

    const RunSpec& spec() const override { return m_spec; }
    const RunResult& result() const override { return m_result; }
    double frameTime() const override { return tickSeconds; }
    std::int64_t lastFrame() const override { return m_chronicle.last.state.now; }
    const std::vector<ForestEvent>& forestEvents() const override { return m_events; }
    const std::vector<Trace>& traces() const override { return m_traces; }
    Timesheet timesheet() const override { return m_timesheet; }

    std::optional<RunOrigin> origin() const override { return originOf(m_engine); }

    ForestFrame forestFrame(std::int64_t index) const override
    {
        Play play = playAt(index);
        return frameOf({m_engine.runOf(play), play, m_chronicle});
    }

    Inspection inspect(const Subject& subject, std::int64_t index) const override
    {
        Play play = playAt(index);
        return inspectionOf({m_engine.runOf(play), play, m_chronicle}, subject);
    }

private:
    void note(const Run& run, const Play& play, Tracer& tracer)
    {
        const State& state = play.state;
        // Meeting the wave cap takes no time, so that moment comes twice.
        if (state.ending == Ending::WaveCap) {
            return;
        }
        m_rewinder.offer(play);
        if (state.now % ticksBetweenTraces == 0) {
            tracer.sample(run);
        }
        if (state.now % Chronicle::ticksPerFootprint == 0) {
            const bool isUp = state.witch.mode != Mode::KnockedOut;
            m_chronicle.footprints.push_back(isUp ? std::optional(state.witch.position)
                                                  : std::nullopt);
        }
        if (state.now > 0) {
            noteDoing(play);
        }
    }

    void noteDoing(const Play& play)
    {
        std::vector<Stint>& stints = m_timesheet.stints;
        const Doing& doing = play.bot.doing;
        if (stints.empty() || doing != m_doing) {
            stints.push_back(
                {secondsOf(play.state.now - 1), 0, pursuitOf(doing), captionOf(doing)});
            m_doing = doing;
        }
        stints.back().to = secondsOf(play.state.now);
    }

    Play playAt(std::int64_t index) const
    {
        if (index >= lastFrame()) {
            return m_chronicle.last;
        }
        return m_rewinder.at(m_engine, static_cast<Tick>(std::max<std::int64_t>(0, index)));
    }

    RunSpec m_spec;
    RuleSchedule m_schedule;
    Engine m_engine;
    Chronicle m_chronicle;
    Rewinder m_rewinder;
    RunResult m_result;
    std::vector<ForestEvent> m_events;
    std::vector<Trace> m_traces;
    Timesheet m_timesheet{.title = "Where her time went"};
    Doing m_doing;
};

} // namespace

std::shared_ptr<const Replay> openReplay(const RunSpec& spec, const std::stop_token& stop)
{
    return std::make_shared<const GameReplay>(spec, stop);
}

} // namespace soundcheck::full
