#include "model/report/comparison_tables.h"

#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

#include <algorithm>

using namespace soundcheck;

namespace {

const FormulaModel& model()
{
    static const FormulaModel instance(
        [](double skill, double interval, int run) { return interval * (1 + skill / 5) + run; });
    return instance;
}

Comparison slowAgainstFast(KnobValues overrides = {})
{
    return model().compared(
        {presetWithInterval("fast", 10), presetWithInterval("slow", 30)},
        {.players = {"idle", "good"}, .seeds = {5}, .overrides = std::move(overrides)});
}

const Cell& cell(const Table& table, int row, const std::string& column)
{
    return table.rows.at(row).at(std::ranges::find(table.columns, column) - table.columns.begin());
}

} // namespace

class ComparisonTablesTest : public QObject {
    Q_OBJECT

private slots:
    void resultsGiveEveryPlainMetricWithItsDifference()
    {
        const Table table = resultsTable(slowAgainstFast());
        QCOMPARE(table.rows.size(), 8U);
        QCOMPARE(cell(table, 0, "Verdict").text, "baseline");
        QCOMPARE(cell(table, 3, "Player").text, "good");
        QCOMPARE(cell(table, 3, "Preset").text, "slow");
        QCOMPARE(cell(table, 3, "Mean").number, 62);
        QCOMPARE(cell(table, 3, "Difference").number, 40);
        QCOMPARE(cell(table, 3, "Verdict").text, "higher");
    }

    void aThingThatNeverHappenedIsCountedAndNotZero()
    {
        const Table table = resultsTable(slowAgainstFast());
        QCOMPARE(cell(table, 4, "Metric").text, "First loss (minutes)");
        QCOMPARE(cell(table, 4, "Missing").number, 2);
        QCOMPARE(cell(table, 4, "Mean").number, 6);
    }

    void aCappedMeanReadsAtLeast()
    {
        const Table table = resultsTable(slowAgainstFast({{"sim.maxMinutes", 50.0}}));
        QCOMPARE(cell(table, 3, "Mean").text, "at least 50");
        QVERIFY(cell(table, 3, "Difference").text.starts_with("at least +"));
        QCOMPARE(cell(table, 3, "Verdict").text, "higher");
    }

    void onePresetHasNoDifferencesAndOnePlayerNoGaps()
    {
        const Comparison alone = model().compared({presetWithInterval("fast", 10)}, {.seeds = {3}});
        QCOMPARE(resultsTable(alone).columns.back(), "Missing");
        QVERIFY(gapTable(alone).rows.empty());
        QVERIFY(changesTable(alone).rows.empty());
    }

    void gapsAreMeasuredFromIdle()
    {
        const Table table = gapTable(slowAgainstFast());
        QCOMPARE(table.rows.size(), 2U);
        QCOMPARE(cell(table, 0, "Gap over idle (minutes)").number, 10);
        QCOMPARE(cell(table, 1, "Gap over idle (minutes)").number, 30);
        QCOMPARE(cell(table, 1, "Change").number, 20);
    }

    void changesListOnlyWhatDiffersAndSayWhenItCannotAct()
    {
        const Table table = changesTable(slowAgainstFast());
        QCOMPARE(table.columns, (std::vector<std::string>{"Knob", "Id", "fast", "slow"}));
        QCOMPARE(table.rows.size(), 1U);
        QCOMPARE(cell(table, 0, "slow").text, "30 s");

        const Table overridden = changesTable(slowAgainstFast({{"party.interval", 60.0}}));
        QCOMPARE(cell(overridden, 0, "Note").text, "overridden by the scenario");
    }
};

SOUNDCHECK_TEST(ComparisonTablesTest)
#include "comparison_tables_test.moc"
