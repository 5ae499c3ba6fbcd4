#include "model/game/game_model.h"
#include "model/game/replay/rewinder.h"
#include "model/knobs/assembly.h"
#include "model/lab/lab.h"
#include "model/lab/replay.h"
#include "tests/support/checks.h"

#include <bit>

using namespace soundcheck;
using namespace soundcheck::game;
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
    for (const Knob& knob : builtinRegistry()->knobs()) {
        const Draw draw = Draw(trial, Purpose::Experiment).of(++row);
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
        const BatchRequest request{&gameModel(), brisk, {4}};
        const BatchPtr one = Lab{.jobs = 1}.run({request}).front();
        QCOMPARE(bitsOf(Lab{.jobs = 3}.run({request}).front()->values), bitsOf(one->values));
        const auto replay = gameModel().open(gameModel().specFor(brisk, nthSeed(3)));
        const std::vector last(one->values.end() - one->metricCount, one->values.end());
        QCOMPARE(bitsOf(replay->result().metrics), bitsOf(last));
    }

    void aFrameIsTheSameHoweverItIsReached()
    {
        RunSpec spec = gameModel().specFor(brisk);
        spec.branch = {{100.01, "fight.speed", 1.5}};
        const auto forwards = gameModel().open(spec);
        const auto jumping = gameModel().open(spec);
        const std::int64_t first = 5950;
        std::vector<Frame> frames;
        frames.reserve(150);
        for (int index = 0; index < 150; ++index) {
            frames.push_back(forwards->frame(first + index));
        }
        QVERIFY(frames.front().creatures != frames.back().creatures);
        for (int index = 149; index >= 0; index -= 7) {
            jumping->frame(Draw(index, Purpose::Experiment).below(20'000));
            Frame frame = jumping->frame(first + index);
            frame.terrain = frames[index].terrain;
            QVERIFY(frame == frames[index]);
        }
        QCOMPARE(forwards->frameTime(), 1.0 / 60);
        QVERIFY(!forwards->frame(forwards->lastFrame()).ending.empty());
        QVERIFY(forwards->frame(forwards->lastFrame() - 1).ending.empty());
    }

    void keyframesKeepToATightBudgetAndStillFindEveryMoment()
    {
        constexpr std::size_t budget = 400'000;
        const RuleSchedule schedule(gameModel().specFor(brisk));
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
        RunSpec spec = gameModel().specFor(brisk);
        const auto plain = gameModel().open(spec);
        spec.branch = {{90, "groundSpeed", 10.0}};
        const auto branched = gameModel().open(spec);
        QVERIFY(plain->frameAt(90).creatures == branched->frameAt(90).creatures);
        QVERIFY(plain->frameAt(180).creatures != branched->frameAt(180).creatures);
    }

    void nothingRunsAwayUnderRandomLegalKnobs()
    {
        int played = 0;
        for (int trial = 0; trial < 40; ++trial) {
            std::optional<RuleSchedule> schedule;
            // A minimum may have been drawn above its maximum.
            if (!errorOf([&] {
                     schedule.emplace(gameModel().specFor(randomKnobs(trial)));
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
            Lab{}.run({{&gameModel(), small, {6}},
                       {&gameModel(), overlaid(small, {{"sim.shortcuts", false}}), {6}}});
        const int firstLoss = gameModel().describe().metricIndex("firstLoss");
        for (int run = 0; run < 6; ++run) {
            QVERIFY_NEAR(batches[0]->value(run, firstLoss), batches[1]->value(run, firstLoss), 0.1);
        }
    }

    void anIdleRunLastsAboutAsLongAsPublished()
    {
        const BatchPtr batch = Lab{}.run({{&gameModel(), {}, {6}}}).front();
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
        const Runner runner = gameModel().prepare(gameModel().specFor(swarming));
        QVERIFY_CONTAINS(errorOf([&] { runner({nthSeed(0)}); }), "past the limit of 200,000");
    }

    void eventsAndTheInspectorTellTheRunsStory()
    {
        const auto replay = gameModel().open(gameModel().specFor(brisk));
        const std::vector<Event>& events = replay->events();
        QVERIFY(std::ranges::is_sorted(events, {}, &Event::time));
        const auto wave = std::ranges::find(events, EventKind::Wave, &Event::kind);
        QCOMPARE(replay->frameAt(wave->time).wave, 1);
        QCOMPARE(replay->frame(replay->indexAt(wave->time) - 1).wave, 0);

        const std::int64_t index = replay->indexAt(wave->time + 1);
        const Frame frame = replay->frame(index);
        const auto enraged =
            std::ranges::find(frame.creatures, CreatureState::Enraged, &CreatureMark::state);
        const Inspection creature = replay->inspect({Subject::Kind::Creature, enraged->id}, index);
        QCOMPARE(creature.facts.front().value, "enraged");
        QVERIFY_CONTAINS(creature.story.front(), "A wave enrages it");
        QVERIFY_CONTAINS(
            replay->inspect({Subject::Kind::Area, wave->area}, index).facts.front().value,
            "of 500");
        QCOMPARE(replay->inspect({Subject::Kind::Witch}, index).facts.front().value,
                 frame.witch->task);
        QCOMPARE(replay->timesheet().stints.back().to, replay->duration());
    }
};

QTEST_APPLESS_MAIN(GamePropertiesTest)
#include "game_properties_test.moc"
