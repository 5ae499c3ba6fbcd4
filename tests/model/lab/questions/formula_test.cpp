#include "model/lab/measures/completion.h"
#include "model/lab/measures/formula.h"
#include "model/lab/measures/measured_game.h"
#include "tests/model/lab/questions/story_game.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

/// Score is 10 more than the seed's number. Hits come at minutes 1, 2 and 5, and wave 1 at 1.5.
void tellShortStory(int number, double /*dial*/, RunResult& run, EventLog& log)
{
    run.metrics = {10.0 + number, missing, categoryCode("boss")};
    run.detail.series = {{0, 1, {9, 7, 8, 2}}, {1, 1, {5, 15}}};
    const auto hit = [&](double minute, int wave, const char* by, double damage) {
        log.add(minute * 60, wave, "hit");
        log.set("by", by);
        log.set("damage", damage);
    };
    hit(1, 0, "rat", 2);
    log.add(90, 1, "wave");
    hit(2, 1, "cave bat", 3);
    hit(5, 1, "rat", 4);
}

} // namespace

class FormulaTest : public QObject {
    Q_OBJECT

    StoryGame m_story{tellShortStory};

    static FormulaError mistakeIn(const std::string& text)
    {
        try {
            const Formula formula(text, fullModel().describe());
        } catch (const FormulaError& error) {
            return error;
        }
        return {{"", 9999}, "no mistake"};
    }

    static Comparison compareMeasured(const StoryGame& story, const Lab& lab,
                                      const std::vector<OwnMeasure>& measures, int seeds)
    {
        Question question = story.question(seeds);
        question.model = measuredGame(story.game, measures).models.front();
        return compare(lab, question);
    }

private slots:
    void valuesWorkedByHand_data()
    {
        QTest::addColumn<double>("value");
        const auto row = [](const char* formula, double value) { QTest::newRow(formula) << value; };
        row("1 + 2 * 3 ^ 2 - 8 / 4", 17);
        row("-SCORE + abs(-2.5e0) + min(3, 1, 2) + max(4, 5)", -1.5);
        row("2 ^ 3 ^ 2", 512);
        row(R"(count("kind:hit"))", 3);
        row(R"(count("hit by:RAT wave:1.."))", 1);
        row(R"(count("by:rat,'cave bat' damage:..3"))", 2);
        row(R"(count("hit by:!rat") + count("kind:!hit"))", 2);
        row(R"(count("minute:1.5..2"))", 2);
        row(R"(count(""))", 4);
        row(R"(sum("damage", "kind:hit by:rat"))", 6);
        row(R"(first("by:rat") + 10 * last("by:rat"))", 51);
        row(R"(at("health", 2.9) + at("gold", 2) + at("health", first("hit")))", 30);
        row(R"(peak("health") + mean("gold"))", 19);
        row(R"(ending == "boss" and not(ending == "fled"))", 1);
        row(R"(if(score >= 10, metric("score"), 0))", 10);
        row("count(“hit”) × 2 ≥ 6", 1);
        row("score / 0", missing);
        row("score / 0 < 1", missing);
        row("min(score / 0, 1)", missing);
        row(R"(first("kind:death"))", missing);
        row(R"(last("kind:death") > 1)", missing);
        row(R"(at("health", 4))", missing);
        row("lateness + 1", missing);
        row("missing(lateness)", 1);
        // A time that never came is later than any other.
        row("lateness < 20", 0);
        row(R"(first("death") > 20)", 1);
        row(R"(first("death") == first("hit"))", 0);
        row(R"(min(first("death"), 7))", 7);
        row(R"(first("death") == lateness)", missing);
        row("score / 0 > 1 or score > 1", 1);
    }

    void valuesWorkedByHand()
    {
        QFETCH(const double, value);
        const Model& model = m_story.model();
        QCOMPARE(Formula(QTest::currentDataTag(), model.describe())
                     .valueIn(model.run(model.specFor({}))),
                 value);
    }

    void itsFormGivesItsKind()
    {
        const auto kindOf = [](const char* text) {
            return Formula(text, fullModel().describe()).info().kind;
        };
        QCOMPARE(kindOf("((firstLoss < 20))"), MetricKind::Rate);
        QCOMPARE(kindOf("(firstLoss < 20) * 5"), MetricKind::Amount);
        QCOMPARE(kindOf(R"(count("fall"))"), MetricKind::Count);
        QCOMPARE(kindOf(R"(first("fall"))"), MetricKind::Duration);
        QVERIFY(Formula("minutes", fullModel().describe()).info().censored);
    }

    void aMistakeHasItsPlaceAndASuggestion_data()
    {
        QTest::addColumn<int>("offset");
        QTest::addColumn<QString>("words");
        QTest::newRow("waves + minuts") << 8 << "Did you mean minutes?";
        QTest::newRow(R"(count("kind:fal"))") << 12 << "Did you mean fall?";
        QTest::newRow(R"(count("kind:fall plase:home"))") << 17 << "Did you mean place?";
        QTest::newRow(R"(count("hit species:wolff"))") << 19 << "Did you mean wolf?";
        QTest::newRow(R"(count("fall level:adult"))") << 12 << "no field";
        QTest::newRow(R"(count("wave:four"))") << 12 << "is a number";
        QTest::newRow(R"(count("wave:6..4"))") << 12 << "backwards";
        QTest::newRow(R"(sum("species", "hit"))") << 5 << "is text";
        QTest::newRow(R"(1 + peak("standin"))") << 10 << "Did you mean standing?";
        QTest::newRow(R"(cont("fall"))") << 0 << "Did you mean count?";
        QTest::newRow("count(fall)") << 0 << "double quotes";
        QTest::newRow("siegeF") << 0 << "It is a series";
        QTest::newRow("(waves + 1") << 0 << "never closed";
        QTest::newRow("waves * ") << 7 << "ends too soon";
        QTest::newRow("waves minutes") << 6 << "side by side";
        QTest::newRow("waves * 1,5") << 9 << "with a point";
        QTest::newRow("waves > 50%") << 10 << "means nothing";
    }

    void aMistakeHasItsPlaceAndASuggestion()
    {
        QFETCH(const int, offset);
        QFETCH(const QString, words);
        const FormulaError error = mistakeIn(QTest::currentDataTag());
        QVERIFY_CONTAINS(error.what(), words.toStdString());
        QCOMPARE(static_cast<int>(error.offset), offset);
    }

    void tooLongOrTooDeepIsRefused()
    {
        QVERIFY_CONTAINS(mistakeIn(std::string(5'000'000, '1')).reason, "limit of 1000 characters");
        QVERIFY_CONTAINS(mistakeIn(std::string(33, '(') + "1" + std::string(33, ')')).reason,
                         "limit of 32 deep");
        QCOMPARE(mistakeIn(std::string(32, '(') + "1" + std::string(32, ')')).reason, "no mistake");
    }

    void namesAreCompleted()
    {
        const auto wordsAfter = [](const char* typed) {
            return completeFormula(typed, std::array{fullModel().describe()}).words;
        };
        using Words = std::vector<std::string>;
        QCOMPARE(wordsAfter("2 * firstL"), Words{"firstLoss"});
        QCOMPARE(wordsAfter("count(\"kind:kn"), Words{"knockout"});
        QCOMPARE(wordsAfter("count(\"kind:knockout le"), Words{"level:"});
        QCOMPARE(wordsAfter("count(\"kind:fall le"), Words{});
        QCOMPARE(wordsAfter("count(\"fall place:wolf"), Words{"'wolf area'"});
        QCOMPARE(wordsAfter("peak(\"partyF"), Words{});
        QCOMPARE(wordsAfter("peak(\"sie"), Words{"siegeF"});
    }

    void aMeasureIsAMetricOfEachModelThatCanWorkItOut()
    {
        const std::vector<OwnMeasure> measures{{"ko", R"(count("knockout"))"},
                                               {"per wave", "minutes / waves"},
                                               {"twice", R"(2 * metric("per wave"))"}};
        checkMeasures(covenRush(), measures);
        const Game& game = measuredGame(covenRush(), measures);
        QCOMPARE(&game, &measuredGame(game, measures));
        QVERIFY(game.authority->describe().findMetric("ko"));
        const Model& siege = game.model("siege");
        QVERIFY(!siege.describe().findMetric("ko"));
        const std::vector<double> metrics = siege.run(siege.specFor({})).metrics;
        QCOMPARE(metrics.back(), 2 * metrics[0] / metrics[1]);

        const auto refusalOf = [](const OwnMeasure& measure) {
            return errorOf([&] { checkMeasures(covenRush(), {measure}); });
        };
        QVERIFY_CONTAINS(refusalOf({"Knockouts", "1"}), "has that name");
        QVERIFY_CONTAINS(refusalOf({"x", "x + 1"}), "no metric");
        QVERIFY_CONTAINS(refusalOf({"x", R"(count("knockout specis:wolf"))"}), "mean species?");
    }

    void aNewMeasurePlaysNothingWhereTheDataIsKept()
    {
        StoryGame slow(tellShortStory);
        const Lab lab{.cache = makeBatchCache()};
        compareMeasured(slow, lab, {}, 20);
        const Comparison after = compareMeasured(
            slow, lab, {{"a", R"(score * count("hit"))"}, {"b", R"(peak("health") / 0)"}}, 20);
        QCOMPARE(slow.runsPlayed.load(), 20);
        QCOMPARE(after.outcomes[0][0].summaries[3].mean, 3 * 19.5);
        QCOMPARE(after.outcomes[0][0].summaries[4].absent, 20);
    }

    void aQuickModelKeepsNoEventsAndPlaysOnlyWhatANewMeasureNeeds()
    {
        StoryGame quick(tellShortStory, 0.0001);
        const Lab lab{.cache = makeBatchCache()};
        const OwnMeasure hits{"hits", R"(count("hit"))"};
        const Comparison first = compareMeasured(quick, lab, {hits}, 20);
        QVERIFY(!first.outcomes[0][0].batch->details.front().events);
        const Comparison second = compareMeasured(quick, lab, {hits, {"more", "hits + score"}}, 30);
        QCOMPARE(quick.runsPlayed.load(), 30);
        QCOMPARE(second.outcomes[0][0].batch->column(4)[7], 20.0);
        QCOMPARE(compareMeasured(quick, lab, {}, 30).outcomes[0][0].batch->metricCount, 3);
        QCOMPARE(quick.runsPlayed.load(), 30);

        // A measure that reads another is worked out again when that one changes.
        const Comparison third =
            compareMeasured(quick, lab, {{"hits", "100"}, {"more", "hits + score"}}, 30);
        QCOMPARE(third.outcomes[0][0].batch->column(4)[7], 117.0);
    }
};

SOUNDCHECK_TEST(FormulaTest)
#include "formula_test.moc"
