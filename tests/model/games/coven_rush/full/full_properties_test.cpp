#include "model/api/replay.h"
#include "model/base/text.h"
#include "model/games/coven_rush/full/replay/rewinder.h"
#include "model/games/coven_rush/full/rules/systems.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "model/lab/running/lab.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <bit>

using namespace soundcheck;
using namespace soundcheck::full;
using namespace std::string_literals;

namespace {

/// A short run in which a great deal happens.
const KnobValues brisk{{"map.radius", 3.5},
                       {"boot.time", 0.0},
                       {"party.interval", 70.0},
                       {"party.lossPenalty", 15.0},
                       {"sim.maxMinutes", 6.0},
                       {"population.start.adults", 1.0},
                       {"combat.soundsystemHealth", 500.0},
                       {"legends.angryAfter", 10.0},
                       {"bot.kind", "skilled"s},
                       {"bot.strategy", "game"s}};

std::vector<std::uint64_t> bitsOf(const std::vector<double>& values)
{
    std::vector<std::uint64_t> bits(values.size());
    std::ranges::transform(values, bits.begin(), std::bit_cast<std::uint64_t, double>);
    return bits;
}

/// A tenth of the full rules' own knobs, each somewhere between its hard limits.
KnobValues randomKnobs(int trial)
{
    KnobValues values = overlaid(brisk, {{"sim.maxMinutes", 2.0}, {"party.interval", 25.0}});
    int row = 0;
    for (const Knob& knob : covenRushKnobs()->knobs()) {
        const Draw draw = Draw(trial, LabPurpose::Experiment).of(++row);
        if (knob.models != std::vector{"game"s} || knob.role == Role::Player || !draw.chance(0.1)) {
            continue;
        }
        const double between = draw.of(1).between(knob.min, knob.max);
        const std::array choices{knob.lowLimit, knob.highLimit,
                                 knob.whole ? std::round(between) : between};
        values[knob.id] = knob.control == Control::Toggle ? KnobValue(draw.of(1).chance(0.5))
                                                          : choices[draw.of(2).below(3)];
    }
    return values;
}

bool isSane(Point point)
{
    return length(point) < 50'000;
}

bool isSane(const State& state)
{
    return isSane(state.witch.position) && state.witch.area != noArea &&
           std::ranges::all_of(state.creatures, [](const Creature& one) {
               return isSane(one.position) && one.health >= 0 && one.health <= one.fullHealth;
           });
}

} // namespace

class GamePropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void aRunIsTheSameOnAnyThreadAndWhenWatched()
    {
        const BatchRequest request{&fullModel(), brisk, {4}};
        const BatchPtr one = Lab{.jobs = 1}.run({request}).front();
        QCOMPARE(bitsOf(Lab{.jobs = 3}.run({request}).front()->values), bitsOf(one->values));
        const auto replay = fullModel().open(fullModel().specFor(brisk, nthSeed(3)));
        const std::vector last(one->values.end() - one->metricCount, one->values.end());
        QCOMPARE(bitsOf(replay->result().metrics), bitsOf(last));
    }

    void aFrameIsTheSameHoweverItIsReached()
    {
        RunSpec spec = fullModel().specFor(brisk);
        spec.branch = {{100.01, "fight.speed", 1.5}};
        const auto forwards = fullModel().open(spec);
        const auto jumping = fullModel().open(spec);
        const std::int64_t first = 5950;
        std::vector<ForestFrame> frames;
        frames.reserve(150);
        for (int index = 0; index < 150; ++index) {
            frames.push_back(forestOf(*forwards).forestFrame(first + index));
        }
        QVERIFY(frames.front().creatures != frames.back().creatures);
        for (int index = 149; index >= 0; index -= 7) {
            forestOf(*jumping).forestFrame(Draw(index, LabPurpose::Experiment).below(20'000));
            ForestFrame frame = forestOf(*jumping).forestFrame(first + index);
            frame.terrain = frames[index].terrain;
            QVERIFY(frame == frames[index]);
        }
        QCOMPARE(forwards->frameTime(), 1.0 / 60);
        QVERIFY(!forestOf(*forwards).forestFrame(forwards->lastFrame()).ending.empty());
        QVERIFY(forestOf(*forwards).forestFrame(forwards->lastFrame() - 1).ending.empty());
    }

    void keyframesKeepToATightBudgetAndStillFindEveryMoment()
    {
        constexpr std::size_t budget = 400'000;
        const RuleSchedule schedule(fullModel().specFor(brisk));
        const Engine engine(schedule, nthSeed(1));
        Rewinder rewinder(budget);
        Play play = engine.start();
        rewinder.offer(play);
        std::vector<std::pair<Point, std::int64_t>> truth;
        const auto watch = [&](const Run&, const Play& now) {
            rewinder.offer(now);
            truth.emplace_back(now.state.witch.position, now.state.tally.work);
        };
        engine.advance(play, farOff, {.watch = watch});
        QVERIFY(rewinder.bytes() <= budget && rewinder.bytes() > budget / 4);
        for (Tick moment = play.state.now - 1; moment > 0; moment -= 1777) {
            const State state = rewinder.at(engine, moment).state;
            QVERIFY(std::pair(state.witch.position, state.tally.work) == truth[moment - 1]);
        }
    }

    void aBranchLeavesThePastAlone()
    {
        RunSpec spec = fullModel().specFor(brisk);
        const auto plain = fullModel().open(spec);
        spec.branch = {{90, "groundSpeed", 10.0}};
        const auto branched = fullModel().open(spec);
        QVERIFY(forestOf(*plain).forestFrame(plain->indexAt(90)).creatures ==
                forestOf(*branched).forestFrame(branched->indexAt(90)).creatures);
        QVERIFY(forestOf(*plain).forestFrame(plain->indexAt(180)).creatures !=
                forestOf(*branched).forestFrame(branched->indexAt(180)).creatures);
    }

    void nothingRunsAwayUnderRandomLegalKnobs()
    {
        int played = 0;
        for (int trial = 0; trial < 40; ++trial) {
            std::optional<RuleSchedule> schedule;
            // A minimum may have been drawn above its maximum.
            if (!errorOf([&] {
                     schedule.emplace(fullModel().specFor(randomKnobs(trial)));
                 }).empty()) {
                continue;
            }
            ++played;
            const Engine engine(*schedule, nthSeed(trial));
            Play play = engine.start();
            while (play.state.ending == Ending::None) {
                engine.advance(play, play.state.now + ticks(5));
                QVERIFY2(isSane(play.state), qPrintable(QString("trial %1").arg(trial)));
            }
        }
        QVERIFY(played >= 25);
    }

    void theShortcutsLeaveAnIdleRunWhereItWas()
    {
        const KnobValues small{{"map.radius", 2.5},          {"boot.time", 0.0},
                               {"party.interval", 120.0},    {"combat.soundsystemHealth", 600.0},
                               {"combat.homeHealth", 600.0}, {"sim.maxMinutes", 12.0}};
        const auto batches =
            Lab{}.run({{&fullModel(), small, {6}},
                       {&fullModel(), overlaid(small, {{"sim.shortcuts", false}}), {6}}});
        const int firstLoss = fullModel().describe().metricIndex("firstLoss");
        for (int run = 0; run < 6; ++run) {
            QVERIFY_NEAR(batches[0]->value(run, firstLoss), batches[1]->value(run, firstLoss), 0.1);
        }
    }

    void anIdlerComesToTheSamePlaceHoweverSeldomItIsPlayed()
    {
        const RuleSchedule schedule(fullModel().specFor({{"map.radius", 2.5}}));
        const Engine engine(schedule, nthSeed(0));
        Play play = engine.start();
        Run run = engine.runOf(play);
        std::int64_t strolls = 0;
        for (Creature often : std::span(play.state.creatures).last(10)) {
            Creature once = often;
            for (play.state.world = 0; play.state.world < ticks(200); ++play.state.world) {
                passTime(run, often, 1);
            }
            --play.state.world;
            passTime(run, once, ticks(200));
            QCOMPARE(once.strolls, often.strolls);
            strolls += often.strolls;
            QVERIFY_NEAR(distance(once.position, often.position), 0, 1e-6);
        }
        QVERIFY2(strolls > 20, qPrintable(QString::number(strolls)));
    }

    void anAreasNthCreatureIsTheSameWhicheverWaveBringsIt()
    {
        const auto grownIn = [](double perWave) {
            const RuleSchedule schedule(fullModel().specFor({{"population.growth.perWave", perWave},
                                                             {"party.interval", 5.0},
                                                             {"boot.time", 0.0}}));
            const Engine engine(schedule, nthSeed(0));
            Play play = engine.start();
            const std::size_t residents = play.state.creatures.size();
            engine.advance(play, ticks(60));
            std::map<std::uint64_t, Level> levels;
            for (const Creature& one : std::span(play.state.creatures).subspan(residents)) {
                levels[one.key] = one.level;
            }
            return levels;
        };
        const auto fewer = grownIn(0.35);
        QVERIFY(fewer.size() > 100 && std::ranges::includes(grownIn(0.5), fewer));
    }

    void anIdleRunLastsAboutAsLongAsPublished()
    {
        const BatchPtr batch = Lab{}.run({{&fullModel(), {}, {6}}}).front();
        for (int run = 0; run < batch->size(); ++run) {
            QVERIFY_NEAR(batch->value(run, 0), 50, 15);
            QVERIFY_NEAR(batch->value(run, 2), 27.5, 5.5);
        }
    }

    void aRunPastTheCreatureLimitStopsWithAMessage()
    {
        // Falls bring waves far sooner than the check before the run allows for.
        const KnobValues swarming{{"boot.time", 0.0},          {"party.interval", 60.0},
                                  {"party.lossPenalty", 60.0}, {"combat.soundsystemHealth", 1.0},
                                  {"sim.maxMinutes", 3.0},     {"population.growth.perWave", 100.0},
                                  {"combat.homeHealth", 1e6},  {"sim.shortcuts", true},
                                  {"creatureSimRadius", 0.0},  {"bot.kind", "hover"s}};
        const Runner runner = fullModel().prepare(fullModel().specFor(swarming));
        QVERIFY_CONTAINS(errorOf([&] { runner({nthSeed(0)}); }), "past the limit of 200,000");
    }

    void eventsAndTheInspectorTellTheRunsStory()
    {
        const auto replay = fullModel().open(fullModel().specFor(brisk));
        const std::vector<ForestEvent>& events = forestOf(*replay).forestEvents();
        QVERIFY(std::ranges::is_sorted(events, {}, &ForestEvent::time));
        const auto wave = std::ranges::find(events, ForestEventKind::Wave, &ForestEvent::kind);
        QCOMPARE(forestOf(*replay).forestFrame(replay->indexAt(wave->time)).wave, 1);
        QCOMPARE(forestOf(*replay).forestFrame(replay->indexAt(wave->time) - 1).wave, 0);

        const std::int64_t index = replay->indexAt(wave->time + 1);
        const ForestFrame frame = forestOf(*replay).forestFrame(index);
        const auto enraged =
            std::ranges::find(frame.creatures, CreatureState::Enraged, &CreatureMark::state);
        const Inspection creature = replay->inspect({Subject::Kind::Thing, enraged->id}, index);
        QCOMPARE(creature.facts.front().value, "enraged");
        QVERIFY_CONTAINS(join(creature.story, "\n"), "A wave enrages it");
        QVERIFY_CONTAINS(
            replay->inspect({Subject::Kind::Area, wave->area}, index).facts.front().value,
            "of 500");
        QCOMPARE(replay->inspect({Subject::Kind::Player}, index).facts.front().value,
                 frame.witch->task);
        QCOMPARE(replay->timesheet().stints.back().to, replay->duration());
    }
};

SOUNDCHECK_TEST(GamePropertiesTest)
#include "full_properties_test.moc"
