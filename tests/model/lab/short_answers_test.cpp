#include "model/games/coven_rush/arena/worth.h"
#include "model/lab/goals/common_goals.h"
#include "model/lab/surveys/largest_step.h"
#include "model/lab/watching/seed_story.h"
#include "model/report/experiments/rescue_report.h"
#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/scripted_replay.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

/// Of five seeds under 300 s waves, idle lasts 30, 40, 50, 60 and 70 minutes.
const FormulaModel& formula()
{
    static const FormulaModel model([](double skill, double interval, int run) {
        return interval / 10 + 10 * run + skill * 2.468;
    });
    return model;
}

Rescue rescued(int run, const Scenario& scenario = {.players = {"idle"}, .seeds = {5}})
{
    return rescueSeed(Lab(), {{&formula(), {Preset{.name = "Mine"}}, scenario}, nthSeed(run)});
}

ForestEvent wave(double time)
{
    return {.time = time, .area = 1};
}

ForestEvent fall(double time)
{
    return {.time = time, .kind = ForestEventKind::Fall, .area = 1};
}

} // namespace

/// The short answers that the window gives without being asked for an experiment, worked by hand.
class ShortAnswersTest : public QObject {
    Q_OBJECT

private slots:
    void aRunTurnsAtItsLastFallFromTheHeight()
    {
        // Standing: 2, 3, 2, 3, 2, 1, 2, 1, 0.
        std::vector<ForestEvent> events{wave(60),  wave(120), fall(130), wave(180), fall(200),
                                        fall(210), wave(240), fall(250), fall(300)};
        const auto point = ScriptedReplay(events).turningPoint();
        QCOMPARE(point->time, 200);
        QCOMPARE(point->text, "It turned at 3:20: never again did 3 soundsystems stand.");
        QVERIFY(!ScriptedReplay(events, true).turningPoint());

        events.insert(events.begin() + 3, {.time = 150, .kind = ForestEventKind::NoReturn});
        QCOMPARE(ScriptedReplay(events).turningPoint()->time, 150);
    }

    void aRunIsPlacedAmongTheSeeds()
    {
        const Comparison comparison = formula().compared(
            {presetWithInterval("Old", 300), presetWithInterval("New", 400, 1)}, {.seeds = {5}});
        QCOMPARE(standingText(comparison, 0, 0, 30),
                 "30 minutes, the worst of 5 seeds. The typical run: 50.");
        QVERIFY_CONTAINS(standingText(comparison, 0, 0, 60), "in the best 40% of 5 seeds");
        QVERIFY_CONTAINS(standingText(comparison, 0, 1, 40), "short of the typical run of Old");
        QVERIFY_CONTAINS(standingText(comparison, 0, 1, 50), "no less than the typical run of Old");
    }

    void theSmallestMoveThatRescuesASeedIsFound()
    {
        const Rescue rescue = rescued(0);
        QCOMPARE(rescue.before.typical, 50);
        QCOMPARE(rescue.remedies.size(), 1U);
        const Remedy& remedy = rescue.remedies.front();
        QCOMPARE(remedy.knob, "party.interval");
        QVERIFY(remedy.value == KnobValue(500.0));
        QCOMPARE(remedy.figures.seed, 50);
        QCOMPARE(remedy.figures.typical, 70);
        QCOMPARE(remedy.figures.poor, 54);
        QVERIFY(!remedy.isLuck);
    }

    void aChangeThatSavesOnlyThisSeedIsCalledLuck()
    {
        const FormulaModel fluke([](double, double interval, int run) {
            return interval > 300 && run <= 1 ? 60 - 50 * run : 30 + 10 * run;
        });
        const Rescue rescue = rescueSeed(Lab(), {{&fluke, {Preset()}, {.seeds = {5}}}, nthSeed(0)});
        QVERIFY(rescue.remedies.at(0).isLuck);
        QVERIFY_CONTAINS(rescueReport(rescue).findings.at(0), "may be luck");
    }

    void aRescueSaysWhenItIsNeedlessOrOutOfReach()
    {
        const Report needless = rescueReport(rescued(2));
        QVERIFY_CONTAINS(needless.findings.at(0), "needs no rescue");
        QVERIFY(needless.sections.empty());
        const Scenario pinned{.seeds = {5}, .overrides = {{"party.interval", 300.0}}};
        QVERIFY_CONTAINS(rescueReport(rescued(0, pinned)).findings.at(0), "No one knob lifts");
    }

    void theLargestStepIsAmongTheVersionsAndMayGoDown()
    {
        const auto measure = [](const std::vector<Preset>& versions) {
            return measureVersions(Lab(),
                                   {&formula(),
                                    {presetWithInterval("Mine", 900)},
                                    {.players = {"idle"}, .seeds = {5}}},
                                   versions);
        };
        const Versions versions =
            measure({presetWithInterval("a", 300), presetWithInterval("b", 400),
                     presetWithInterval("c", 200), presetWithInterval("d", 250)});
        const auto step = largestStep(versions, 0);
        QCOMPARE(step->version, 2);
        QCOMPARE(step->change.mean, -20);
        QVERIFY(
            !largestStep(measure({presetWithInterval("a", 300), presetWithInterval("b", 300)}), 0));
    }

    void commonGoalsComeFromOneNumberOrNone()
    {
        const ModelDescription& model = formula().describe();
        const Goal aim = aimingAt(model, model.player("idle"), 40);
        QVERIFY(aim.min == 36.0 && aim.max == 44.0 && aim.runs.player == "idle");

        const std::vector presets{presetWithInterval("Old", 300)};
        const auto gap = keepingTheGap(
            formula().compared(presets, {.players = {"idle", "good"}, .seeds = {5}}), 0);
        QVERIFY(gap->min == 11.1 && !gap->max);
        QVERIFY(gap->runs.player == "good" && gap->minus->player == "idle");
        QVERIFY(!keepingTheGap(formula().compared(presets, {.seeds = {5}}), 0));
    }

    void aLeadIsTurnedBackIntoFightingValue()
    {
        QCOMPARE(arena::foughtLike(40, 30), 50);
        QCOMPARE(arena::foughtLike(50, -30), 40);
        QCOMPARE(arena::foughtLike(50, -60), 0);
    }
};

SOUNDCHECK_TEST(ShortAnswersTest)
#include "short_answers_test.moc"
