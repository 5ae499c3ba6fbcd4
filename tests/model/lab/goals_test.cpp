#include "model/files/disk/file_io.h"
#include "model/files/output/goals_output.h"
#include "model/files/presets/goals_file.h"
#include "model/lab/goals/goal_text.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

#include <QTemporaryDir>
#include <QXmlStreamReader>

#include <numeric>

using namespace soundcheck;

namespace {

Sample sampleOf(std::vector<double> values, double cap = missing)
{
    Sample sample{std::move(values), {}, true};
    for (double& value : sample.values) {
        sample.capped.push_back(value >= cap ? 1 : 0);
        value = value >= cap ? cap : value;
    }
    return sample;
}

std::vector<double> oneTo(int last)
{
    std::vector<double> values(last);
    std::iota(values.begin(), values.end(), 1);
    return values;
}

/// Skewed like the length of a run. Two sides share half their luck, as on paired seeds. Each value
/// is `scale` times an exponential with a mean of 1.
Sample lengths(int trial, int side, double scale)
{
    std::vector<double> values;
    for (int seed = 0; seed < 100; ++seed) {
        const Draw draw = Draw(trial, LabPurpose::Experiment).of(seed);
        const double luck = draw.chance(0.5) ? draw.of(9).unit() : draw.of(side + 1).unit();
        values.push_back(-scale * std::log(1 - luck));
    }
    return sampleOf(values);
}

/// 48 or 52 minutes by turns when idle, and 10 more for each point of skill.
const FormulaModel model([](double skill, double interval, int run) {
    return interval / 6 + 10 * skill + (run % 2 == 0 ? -2 : 2);
});

GoalVerdict judged(const Goal& goal, const KnobValues& preset = {}, int seeds = 100)
{
    return judgeGoals(Lab(), {&model, {goal}, {}, SeedPlan{seeds}}, preset).front();
}

} // namespace

class GoalsTest : public QObject {
    Q_OBJECT

    std::vector<Goal> read(const std::string& text) const
    {
        const std::string path = m_folder.filePath("goals.json").toStdString();
        putFile(path, text);
        return loadGoals(path, covenRush().model("siege"));
    }

    QTemporaryDir m_folder;

private slots:
    void percentilesUseTheTextbookRanks()
    {
        const Estimate median = estimateOf(parseStatistic("median"), sampleOf(oneTo(100)));
        QCOMPARE(median.value, 50.5);
        QCOMPARE(median.low, 40);
        QCOMPARE(median.high, 61);
        QCOMPARE(fewestSeedsFor(parseStatistic("p10")), 36);
        QVERIFY(std::isinf(estimateOf(parseStatistic("p10"), sampleOf(oneTo(35))).low));
        QCOMPARE(estimateOf(parseStatistic("p10"), sampleOf(oneTo(36))).low, 1);
    }

    void sharesUseExactIntervals()
    {
        const Estimate some = estimateOf(parseStatistic("share > 15"), sampleOf(oneTo(20)));
        QCOMPARE(some.value, 0.25);
        QVERIFY_NEAR(some.low, 0.0866, 1e-4);
        QVERIFY_NEAR(some.high, 0.4910, 1e-4);
        const Estimate all = estimateOf(parseStatistic("share at least 1"), sampleOf(oneTo(20)));
        QVERIFY_NEAR(all.low, std::pow(0.025, 1.0 / 20), 1e-9);
        QCOMPARE(all.high, 1);
        QCOMPARE(estimateOf(parseStatistic("share lost"), sampleOf(oneTo(20), 17)).value, 0.8);
    }

    void theCapOpensOnlyWhatItHides()
    {
        const Sample capped = sampleOf(oneTo(100), 90);
        QVERIFY(std::isinf(estimateOf({}, capped).high));
        QCOMPARE(estimateOf(parseStatistic("median"), capped).high, 61);
        QVERIFY(estimateOf(parseStatistic("p90"), capped).atLeast);
        QVERIFY(!estimateOf(parseStatistic("share above 50"), capped).atLeast);
        const Estimate beyond = estimateOf(parseStatistic("share above 95"), capped);
        QVERIFY(beyond.atLeast && beyond.low == 0 && beyond.high > 0.11);

        const Estimate less = differenceOf({}, sampleOf(oneTo(100)), capped);
        QVERIFY(less.atMost && std::isinf(less.low) && std::isfinite(less.high));
        QCOMPARE(ratioOf({}, sampleOf(oneTo(100)), capped).low, 0);
    }

    void differencesOfMeansAreThePairedInterval()
    {
        const Sample good = lengths(1, 0, 20);
        const Sample idle = lengths(1, 1, 10);
        const Difference expected = pairedDifference(idle.values, good.values);
        const Estimate estimate = differenceOf({}, good, idle);
        QVERIFY_NEAR(estimate.low, expected.low, 1e-9);
        QVERIFY_NEAR(estimate.high, expected.high, 1e-9);
        // One side is exactly twice the other on every seed, so pairing leaves no doubt.
        const Estimate twice = ratioOf({}, lengths(1, 0, 20), lengths(1, 0, 10));
        QVERIFY_NEAR(twice.low, 2, 1e-6);
        QVERIFY_NEAR(twice.high, 2, 1e-6);
        const Estimate negative = ratioOf({}, good, lengths(1, 1, -10));
        QVERIFY_NEAR(negative.low, -ratioOf({}, good, idle).high, 1e-9);
        QVERIFY(std::isinf(ratioOf({}, sampleOf({1, 2, 3}), sampleOf({-1, 0, 2})).high));
    }

    void intervalsHoldTheTruthNineteenTimesInTwenty_data()
    {
        QTest::addColumn<QString>("of");
        QTest::addColumn<double>("subject");
        QTest::addColumn<double>("reference");
        QTest::newRow("mean") << "mean" << 20.0 << 10.0;
        QTest::newRow("median") << "median" << 20 * std::log(2.0) << 10 * std::log(2.0);
        QTest::newRow("p10") << "p10" << -20 * std::log(0.9) << -10 * std::log(0.9);
        QTest::newRow("share") << "share above 10" << std::exp(-0.5) << std::exp(-1.0);
    }

    void intervalsHoldTheTruthNineteenTimesInTwenty()
    {
        QFETCH(QString, of);
        QFETCH(double, subject);
        QFETCH(double, reference);
        constexpr int trials = 1000;
        const GoalStatistic statistic = parseStatistic(of.toStdString());
        std::array<int, 3> held{};
        for (int trial = 0; trial < trials; ++trial) {
            const auto holds = [](const Estimate& estimate, double truth) {
                return estimate.low <= truth && truth <= estimate.high ? 1 : 0;
            };
            const Sample first = lengths(trial, 0, 20);
            const Sample second = lengths(trial, 1, 10);
            held[0] += holds(estimateOf(statistic, first), subject);
            held[1] += holds(differenceOf(statistic, first, second), subject - reference);
            held[2] += holds(ratioOf(statistic, first, second), subject / reference);
        }
        // Ranks and counts come in whole steps, so their intervals err wide, but must miss at
        // times.
        for (const int count : held) {
            QVERIFY2(count >= 925 && count < trials, qPrintable(QString::number(count)));
        }
    }

    void theWholeIntervalDecides()
    {
        // The mean is 50, with an interval of 49.6 to 50.4.
        QCOMPARE(judged({.min = 49.5, .max = 50.5}).status, GoalStatus::Met);
        QCOMPARE(judged({.min = 50.5}).status, GoalStatus::Missed);
        QCOMPARE(judged({.max = 49.5}).status, GoalStatus::Missed);
        const GoalVerdict close = judged({.min = 49.8});
        QCOMPARE(close.status, GoalStatus::Unclear);
        QVERIFY_CONTAINS(close.note, "900 seeds");
        QCOMPARE(judged({.min = 49.8}, {}, 900).status, GoalStatus::Met);
        QCOMPARE(judged({.min = 0}, {}, 1).status, GoalStatus::Unclear);
    }

    void aCappedMeanIsUnclearUnlessTheBoundDecides()
    {
        const KnobValues capped{{"sim.maxMinutes", 50.0}};
        QCOMPARE(judged({.min = 45}, capped).status, GoalStatus::Met);
        QCOMPARE(judged({.max = 45}, capped).status, GoalStatus::Missed);
        QCOMPARE(judged({.min = 55}, capped).status, GoalStatus::Unclear);
        const GoalVerdict band = judged({.min = 45, .max = 55}, capped);
        QCOMPARE(band.status, GoalStatus::Unclear);
        QVERIFY_CONTAINS(verdictSentence(band), "at least 49 minutes");
        QVERIFY_CONTAINS(band.note, "50 runs reached the cap");
    }

    void whatNeverHappenedIsCountedAndNeverZero()
    {
        const GoalVerdict mean = judged({.runs = {"firstLoss"}, .min = 20});
        QCOMPARE(mean.estimate.value, 24);
        QVERIFY_CONTAINS(mean.note, "never happened on 50 seeds");
        QCOMPARE(judged({.of = "share below 30", .runs = {"firstLoss"}, .max = 1}).estimate.value,
                 0.5);
    }

    void theOtherRunsInheritWhatTheyDoNotSay()
    {
        const GoalRuns slowAndSkilled{.set = {{"party.interval", 600.0}, {"player.growth", 4.0}}};
        QCOMPARE(judged({.runs = slowAndSkilled, .minus = GoalRuns{.player = "idle"}, .min = 0})
                     .estimate.value,
                 40);
        const GoalRuns half{.set = {{"player.growth", 2.0}}};
        QCOMPARE(judged({.runs = slowAndSkilled, .over = half, .min = 0}).estimate.value,
                 140.0 / 120);
        QCOMPARE(
            judged({.runs = {.player = "best"}, .min = 0}, {{"player.growth", 1.0}}).estimate.value,
            100);
    }

    void aFailedRunLeavesTheGoalUnclear()
    {
        const FormulaModel failing([](double, double, int run) {
            return run == 3 ? throw std::runtime_error("out of mushrooms") : 50.0;
        });
        const GoalVerdict verdict = judgeGoals(Lab(), {&failing, {{.min = 1}}}, {}).front();
        QCOMPARE(verdict.status, GoalStatus::Unclear);
        QVERIFY_CONTAINS(verdict.note, "out of mushrooms");
    }

    void aFileReadsAsPeopleTypeItAndSavesAsItReads()
    {
        const std::vector<Goal> goals = read(
            "\xEF\xBB\xBF"
            R"({"Goals": [ /* Ours. */)"
            R"({"Name": "Gap", "metric": "minutes", "of": "Share >= 30", "MIN": "10%", "_why": 1,)"
            R"( "player": "best", "minus": {"set": {"party": {"interval": "240"}}}},)"
            R"({"model": "states", "metric": "tail", "of": "P50", "max": 5.5, "min": null},]})");
        const Goal expected{.name = "Gap",
                            .of = "share at least 30",
                            .runs = {"minutes", "best"},
                            .minus = GoalRuns{.set = {{"party.interval", 240.0}}},
                            .min = 0.1};
        QVERIFY(goals.front() == expected);
        QCOMPARE(goals.back().of, "median");
        QVERIFY(read(goalsText(goals)) == goals);
        QCOMPARE(loadGoals("Chapter", covenRush().model("states")).size(), 4);
    }

    void savingOverAGoalsFileChangesOnlyTheGoalsThatDiffer()
    {
        const std::string path = m_folder.filePath("goals.json").toStdString();
        std::vector<Goal> goals = read(R"({"_by": "Ann", "goals": [
  {"metric": "minutes", "min": 45.0}, // A chapter.
  {"metric": "falls", "max": 3},
  {"metric": "waves", "min": 8, "notes": "Keep."}
]})");
        goals.erase(goals.begin() + 1);
        saveGoals(goals, path, siegeModel());
        goals.back().min = 9;
        goals.push_back({.runs = {"falls"}, .max = 2});
        saveGoals(goals, path, siegeModel());
        QCOMPARE(readFile(path, 1000), R"({"_by": "Ann", "goals": [
  {"metric": "minutes", "min": 45.0}, // A chapter.
  {"metric": "waves", "min": 9, "notes": "Keep."},
  {"metric": "falls", "max": 2}
]})");
    }

    void aBadGoalIsNamedWithTheWayOut_data()
    {
        QTest::addColumn<QString>("goal");
        QTest::addColumn<QString>("advice");
        QTest::newRow("no bounds") << R"("metric": "waves")" << "no bounds";
        QTest::newRow("backward") << R"("min": 5, "max": 4)" << "Swap them";
        QTest::newRow("stray key") << R"("min": 5, "maxx": 9)" << "Did you mean max?";
        QTest::newRow("metric") << R"("min": 5, "metric": "minuts")" << "Did you mean minutes?";
        QTest::newRow("player") << R"("min": 5, "player": "god")" << "Did you mean good?";
        QTest::newRow("knob") << R"("min": 5, "set": {"party.intervl": 1})" << "party.interval";
        QTest::newRow("percentile") << R"("min": 5, "of": "p100")" << "p99";
        QTest::newRow("percent") << R"("min": 90, "of": "share lost")" << "0.9 for 90%";
        QTest::newRow("comma") << R"("min": "1,5")" << "decimal point";
        QTest::newRow("itself") << R"("min": 1, "over": {})" << "very same runs";
        QTest::newRow("both") << R"("min": 1, "over": {}, "minus": {})" << "Keep one";
    }

    void aBadGoalIsNamedWithTheWayOut()
    {
        QFETCH(QString, goal);
        QFETCH(QString, advice);
        const std::string message = errorOf([&] {
            read(R"({"goals": [{"min": 1}, {"name": "Mine", )" + goal.toStdString() + "}]}");
        });
        QVERIFY_CONTAINS(message, "goals.json: goal 2 (\"Mine\")");
        QVERIFY_CONTAINS(message, advice.toStdString());
    }

    void goalsWithOneNameAreSeparateTestCases()
    {
        const std::vector<Goal> goals{{.name = "Long", .min = 99}, {.name = "Long\n", .min = 1}};
        const std::string xml = junitXml(checkGoals(Lab(), {&model, goals}, {"mine"}));
        QVERIFY_CONTAINS(xml, "name=\"Long\"");
        QVERIFY_CONTAINS(xml, "name=\"Long  (2)\"");
    }

    void junitFailsWhatIsNotMetAndKeepsNamesAsText()
    {
        const std::vector<Goal> goals{
            {.name = "<a> & \"b\"\x01", .min = 1}, {.min = 99}, {.min = 50}};
        QXmlStreamReader xml(
            QByteArray::fromStdString(junitXml(checkGoals(Lab(), {&model, goals}, {"mine"}))));
        QStringList seen;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement) {
                for (const char* attribute : {"failures", "name", "type"}) {
                    seen << xml.attributes().value(attribute).toString().trimmed();
                }
            }
        }
        seen.removeAll(QString());
        QVERIFY(!xml.hasError());
        QCOMPARE(seen, QStringList({"2", "soundcheck", "2", "Goals for mine", "<a> & \"b\"",
                                    "Mean run length is at least 99 minutes", "missed",
                                    "Mean run length is at least 50 minutes", "unclear"}));
    }
};

SOUNDCHECK_TEST(GoalsTest)
#include "goals_test.moc"
