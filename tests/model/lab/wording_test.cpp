#include "model/base/lists.h"
#include "model/lab/finding.h"
#include "model/lab/wording.h"
#include "model/report/comparison_tables.h"
#include "model/report/experiments/experiment_reports.h"
#include "model/report/text/text_renderer.h"
#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

/// 10 minutes and then 30, so two seeds give 20 ± 12.706 × 10.
double tenThenThirty(double /*skill*/, double /*interval*/, int run)
{
    return 10 + 20 * run;
}

Comparison onTwoSeeds(const FormulaModel& model, std::vector<KnobChange> branch = {})
{
    return model.compared({{.name = "mine"}}, {.seeds = {2}, .branch = std::move(branch)});
}

} // namespace

class WordingTest : public QObject {
    Q_OBJECT

private slots:
    void aReasonForIdenticalRunsNamesThePlayerThatItHoldsFor()
    {
        const FormulaModel model(
            [](double skill, double interval, int run) { return 10 + run + skill * interval; });
        const Comparison comparison =
            model.compared({{.name = "old"}, {.name = "new", .knobs = {{"party.interval", 100.0}}}},
                           {.players = {"idle", "good"}, .seeds = {4}});
        QVERIFY(isClear(comparison.outcomes[1][1].differences[0]));
        QVERIFY_CONTAINS(findingFor(comparison, 1).notes.at(0), "No run differs for idle");
    }

    void aLengthsIntervalStopsAtZero()
    {
        const FormulaModel model(tenThenThirty);
        const Comparison comparison = onTwoSeeds(model);
        QVERIFY_NEAR(comparison.outcomes[0][0].summaries[0].high, 20 + 127.06, 0.01);
        QVERIFY_CONTAINS(findingFor(comparison, 0).detail, "95%: 0 to 147 minutes");
        QCOMPARE(resultsTable(comparison).rows[0].at(4).text, "0 to 147");

        const KnobRange range{"party.interval", {300.0}};
        const Sweep sweep =
            runSweep({}, planSweep({{&model, {Preset()}, {.seeds = {2}}}, {range}}));
        const Report report = sweepReport(sweep, {}, {});
        QVERIFY_CONTAINS(renderText(report), " 0 to 147");
        QVERIFY_CONTAINS(renderCsv(report), ",20,0,147.06");
    }

    void aScoreOrAMetricSeenBelowZeroKeepsItsSign()
    {
        FormulaModel scored(tenThenThirty);
        scored.description.metrics.front().censored = false;
        scored.description.metrics.front().kind = MetricKind::Amount;
        QCOMPARE(resultsTable(onTwoSeeds(scored)).rows[0].at(4).text, "−107 to 147");

        const FormulaModel negative([](double, double, int run) { return 20.0 * run - 5; });
        QCOMPARE(resultsTable(onTwoSeeds(negative)).rows[0].at(4).text, "−122 to 132");
    }

    void onlyAChangeThatNoRunReachesDrawsAWarning()
    {
        FormulaModel model(tenThenThirty);
        model.description.hasBranches = true;
        const std::vector<KnobChange> branch{{1799, "party.interval", 60.0},
                                             {1860, "player.growth", 3.0}};
        const std::vector<std::string> expected{
            "Every run had ended by 30:00, so the change of player.growth at 31:00 does nothing. "
            "Make it sooner."};
        QCOMPARE(onTwoSeeds(model, branch).warnings, expected);

        // A run that failed, or that another shard has, may be the one that lasts.
        const auto partial = std::make_shared<const Batch>(Batch{{2}, 1, {10, missing}, {0, 0}});
        QVERIFY(lateChangeWarnings(model.description, branch, {{partial}}).empty());
    }

    void aLongListEndsByCountingTheRest()
    {
        QCOMPARE(join(cutShort({"a", "b", "c"}, 3, "other"), " "), "a b c");
        QCOMPARE(join(cutShort({"a", "b", "c", "d"}, 3, "other", "and "), " "), "a b and 2 others");
    }
};

SOUNDCHECK_TEST(WordingTest)
#include "wording_test.moc"
