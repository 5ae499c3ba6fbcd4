#include "model/games/coven_rush/full/arena_replay.h"

#include "model/base/text.h"
#include "model/games/coven_rush/full/bouts/script.h"
#include "model/games/coven_rush/full/replay/rewinder.h"
#include "model/games/coven_rush/full/replay/scene.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck::arena {
namespace {

using namespace full;

constexpr Tick ticksPerSample = Chronicle::ticksPerFootprint;
/// The stage is averaged over this many samples either way, so that the camera glides.
constexpr int stageSmoothing = 10;
constexpr double stageMargin = 7;
constexpr double smallestStage = 16;
/// What is drawn of ground that has no end.
constexpr double horizon = 4 * widestArea;
constexpr int outlineCorners = 96;

std::shared_ptr<const ForestTerrain> terrainOf(const ArenaSetup& setup, const Rules& rules)
{
    AreaShape ground{"the arena"};
    for (int corner = 0; corner < outlineCorners; ++corner) {
        ground.outline.push_back(heading(fullTurn * corner / outlineCorners) *
                                 (setup.areaRadius > 0 ? setup.areaRadius : horizon));
    }
    return std::make_shared<const ForestTerrain>(
        ForestTerrain{{.areas = {std::move(ground)}, .areaWidth = rules.map.areaWidth()}});
}

/// Round everyone who is still in the fight.
FightMark stageOf(const State& state)
{
    std::vector<Point> places;
    if (state.witch.present) {
        places.push_back(state.witch.position);
    }
    for (const Creature& one : state.creatures) {
        if (standsAgainstHer(one) || standsWithHer(one)) {
            places.push_back(one.position);
        }
    }
    if (places.empty()) {
        places.push_back(state.creatures.front().position);
    }
    const auto [west, east] = std::ranges::minmax(places, {}, &Point::x);
    const auto [north, south] = std::ranges::minmax(places, {}, &Point::z);
    const double reach = std::max(east.x - west.x, south.z - north.z) / 2;
    return {{(west.x + east.x) / 2, (north.z + south.z) / 2},
            std::max(smallestStage, reach + stageMargin)};
}

std::vector<std::string> readingsOf(const Run& run, const Script& script, const Bout& bout)
{
    std::vector<std::string> readings;
    if (script.hasFighters) {
        readings.push_back("party F " + fixedNumber(partyLeft(run, bout), 0));
    }
    if (run.state.witch.present) {
        readings.push_back(counted(run.state.tally.hitsTaken, "hit") + " taken");
    }
    if (script.setup.invites) {
        readings.push_back(fmt::format("{} of {} invited", run.state.tally.befriended,
                                       enemiesOf(run.state, bout).size()));
    }
    readings.push_back("enemies F " + fixedNumber(enemiesLeft(run, bout), 0));
    return readings;
}

class ArenaReplay final : public ForestReplay {
public:
    ArenaReplay(const RunSpec& spec, PlayOut playOut, const std::stop_token& stop)
        : m_spec(spec),
          m_script(arenaOf(*spec.start)),
          m_schedule(spec),
          m_engine(m_schedule, spec.seed, &m_script)
    {
        m_chronicle.terrain = terrainOf(m_script.setup, m_schedule.initial());
        Play& play = m_chronicle.last;
        play = m_engine.start();
        const auto watch = [this](const Run& run, const Play& now) { note(run, now); };
        watch(m_engine.runOf(play), play);
        m_result = playOut(m_engine, play, true, {&m_chronicle.happenings, watch, stop});
        tellEvents();
    }

    const RunSpec& spec() const override { return m_spec; }
    const RunResult& result() const override { return m_result; }
    double frameTime() const override { return tickSeconds; }
    std::int64_t lastFrame() const override { return m_chronicle.last.state.now; }
    const std::vector<ForestEvent>& forestEvents() const override { return m_events; }
    const std::vector<Trace>& traces() const override { return m_traces; }

    ForestFrame forestFrame(std::int64_t index) const override
    {
        Play play = playAt(index);
        const Run run = m_engine.runOf(play);
        ForestFrame frame = frameOf({run, play, m_chronicle});
        frame.ending = endingText(play.bout.result);
        frame.readings = readingsOf(run, m_script, play.bout);
        frame.areas = {AreaState::Wild};
        frame.stage = stageAt(play.state.now);
        if (frame.witch) {
            frame.witch->task =
                play.state.tally.knockouts > 0 ? "knocked out" : play.bout.mover.caption;
        }
        return frame;
    }

    Inspection inspect(const Subject& subject, std::int64_t index) const override
    {
        if (subject.kind == Subject::Kind::Area) {
            return {titleOf(m_script.setup), {}, {inWords(m_script.setup)}};
        }
        Play play = playAt(index);
        return inspectionOf({m_engine.runOf(play), play, m_chronicle}, subject);
    }

private:
    void note(const Run& run, const Play& play)
    {
        const State& state = play.state;
        m_rewinder.offer(play);
        if (state.now % ticksPerSample == 0) {
            m_chronicle.footprints.emplace_back(state.witch.position);
            m_stages.push_back(stageOf(state));
        }
        if (state.now % ticksPerSample == 0 || play.bout.result != Result::None) {
            m_traces[0].samples.push_back({secondsOf(state.now), partyLeft(run, play.bout)});
            m_traces[1].samples.push_back({secondsOf(state.now), enemiesLeft(run, play.bout)});
        }
    }

    void tellEvents()
    {
        for (ForestEvent& event : eventsOf(m_engine.grounds(), m_chronicle)) {
            event.area = -1;
            event.isMinor = false;
            if (event.kind == ForestEventKind::End) {
                event.text = endingText(m_chronicle.last.bout.result);
            }
            m_events.push_back(std::move(event));
        }
        std::ranges::stable_sort(m_events, {}, &ForestEvent::time);
        m_schedule.addEvents(m_events);
    }

    FightMark stageAt(Tick now) const
    {
        const double middle = static_cast<double>(now) / ticksPerSample;
        const int nearest = now / ticksPerSample;
        FightMark sum;
        double weights = 0;
        for (int index = nearest - stageSmoothing; index <= nearest + stageSmoothing + 1; ++index) {
            const FightMark& stage = m_stages[std::clamp<int>(index, 0, std::ssize(m_stages) - 1)];
            const double weight = std::max(0.0, stageSmoothing - std::abs(index - middle));
            sum.position += stage.position * weight;
            sum.radius += stage.radius * weight;
            weights += weight;
        }
        return {sum.position * (1 / weights), sum.radius / weights};
    }

    Play playAt(std::int64_t index) const
    {
        if (index >= lastFrame()) {
            return m_chronicle.last;
        }
        return m_rewinder.at(m_engine, static_cast<Tick>(std::max<std::int64_t>(0, index)));
    }

    RunSpec m_spec;
    Script m_script;
    RuleSchedule m_schedule;
    Engine m_engine;
    Chronicle m_chronicle;
    Rewinder m_rewinder;
    RunResult m_result;
    std::vector<ForestEvent> m_events;
    std::vector<FightMark> m_stages; ///< One for each sample.
    std::vector<Trace> m_traces{{"Her party", "F", ""}, {"The enemies", "F", ""}};
};

} // namespace

std::shared_ptr<const Replay> openFight(const RunSpec& spec, PlayOut playOut,
                                        const std::stop_token& stop)
{
    return std::make_shared<const ArenaReplay>(spec, playOut, stop);
}

} // namespace soundcheck::arena
