#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <QProcess>
#include <QTemporaryDir>

#include <nlohmann/json.hpp>

using namespace soundcheck;
using nlohmann::json;

/// Awkward questions, asked of the built program with its default settings.
class RightVerdictsTest : public QObject {
    Q_OBJECT

    static std::string printed(const QString& command)
    {
        QProcess process;
        process.setWorkingDirectory(SOUNDCHECK_SOURCE_DIR "/tests/fixtures/odd");
        process.start(SOUNDCHECK_PROGRAM, QProcess::splitCommand(command));
        process.waitForFinished(300'000);
        return process.readAllStandardOutput().toStdString();
    }

    static json jsonOf(const QString& command)
    {
        return json::parse(printed(command + " --format json"));
    }

    static json odd(const QString& command) { return jsonOf(command + " --external odd.json"); }
    static std::string headlineOf(const json& answer) { return answer["findings"][0]["headline"]; }

    QString preset(const char* knobs)
    {
        const QString path = m_folder.filePath("own.json");
        putFile(path.toStdString(), std::string(R"({"knobs": {)") + knobs + "}}");
        return path;
    }

    QTemporaryDir m_folder;

private slots:
    void noWinInThirtyDoesNotShowARateUnderOnePerCent()
    {
        const std::string answer =
            printed("check rare-win-goal.json --external odd.json --seeds 30");
        QVERIFY_CONTAINS(answer, "1 unclear");
        QVERIFY_CONTAINS(answer, "0 to 11.6");
        QVERIFY_CONTAINS(answer, "seeds would settle it");
    }

    void aRatesBoundMayBeAPercentage()
    {
        const QString goals = m_folder.filePath("goals.json");
        putFile(goals.toStdString(),
                R"({"goals": [{"metric": "won", "max": "20%"}, {"of": "share won", "min": 0.1}]})");
        const std::string answer = printed("check " + goals + " --external odd.json --seeds 100");
        QVERIFY_CONTAINS(answer, "1 of 2 goals met, 1 unclear");
        QVERIFY_CONTAINS(answer, "Share of runs that are won is unknown");
    }

    void aBossThatMostlySurvivesDoesNotDieWithinTenMinutes()
    {
        const std::string answer =
            printed("check boss-goal.json hardBoss.json --external odd.json");
        QVERIFY_CONTAINS(answer, "1 missed");
        QVERIFY_CONTAINS(answer, "is never");
    }

    void survivorsOfFailuresGiveNoVerdict()
    {
        const json answer = odd("compare current overflow.json --seeds 200");
        QVERIFY(headlineOf(answer).starts_with("No verdict: 117 of 200 runs failed"));
        QCOMPARE(answer["candidates"][0]["difference"]["score"]["verdict"].get<std::string>(),
                 "unclear");
        QCOMPARE(answer["candidates"][0]["difference"]["score"]["pairs"].get<int>(), 83);
    }

    void anUnmovedHeadlineNamesWhatDidMove()
    {
        const std::string headline = headlineOf(odd("compare current gold.json"));
        QVERIFY(headline.starts_with("No change in score"));
        QVERIFY_CONTAINS(headline, "gold from 100 to 200");
    }

    void tenEqualChangesAreNoVerdict()
    {
        QVERIFY(headlineOf(odd("compare current rareLoss.json --seeds 10")).starts_with("Unclear"));
    }

    void smallFiguresKeepTheirDigitsAndRatesArePercentages()
    {
        const std::string answer = printed("run --external odd.json --set winChance=1 --seeds 20");
        QVERIFY_CONTAINS(answer, "0.0016");
        QVERIFY_CONTAINS(answer, "83.2 to 100%");
    }

    void aRunIsNotLostUnlessItsGameSaysSo()
    {
        QVERIFY(odd("run --seeds 1")["runs"][0]["lost"].is_null());
    }

    void aCategoryHasSharesAndCanBeTheHeadline()
    {
        const json answer = odd("compare current hardBoss.json --metric ending --seeds 100");
        const json& candidate = answer["candidates"][0];
        QCOMPARE(answer["baseline"]["metrics"]["ending"]["shares"]["boss"]["mean"].get<double>(),
                 0.0);
        QVERIFY(candidate["metrics"]["ending"]["shares"]["boss"]["low"] > 0.8);
        QCOMPARE(candidate["difference"]["ending"]["shares"]["exit"]["verdict"].get<std::string>(),
                 "lower");
        QVERIFY(candidate["runs"][0]["ending"].is_string());
        QVERIFY_CONTAINS(headlineOf(answer), "ending “boss”");
    }

    void withNoModelTheFindingIsTheFullRules()
    {
        const QString command =
            "compare current " + preset(R"("combat.soundsystemHealth": 500)") + " --seeds 20";
        const json ripened = jsonOf(command);
        QCOMPARE(ripened["baseline"]["model"].get<std::string>(), "siege");
        QCOMPARE(ripened["baseline"]["seeds"].get<int>(), 20);
        QCOMPARE(ripened["confirmation"]["seeds"].get<int>(), 8);
        QCOMPARE(ripened["confirmation"]["candidates"][0]["players"][0]["bots"]["verdict"]
                     .get<std::string>(),
                 "lower");
        QVERIFY_CONTAINS(ripened["findings"][0]["detail"].get<std::string>(), "full-rules model");

        const json forecast = jsonOf(command + " --model siege");
        QVERIFY(!forecast.contains("confirmation"));
        QVERIFY(headlineOf(forecast).starts_with("Forecast: "));
        QVERIFY(forecast["candidates"] == ripened["candidates"]);
    }

    void aQuickModelsOwnKnobStandsUnderItsName()
    {
        const json answer = jsonOf("compare current attrition --seeds 20");
        QCOMPARE(answer["confirmation"]["seeds"].get<int>(), 0);
        QCOMPARE(answer["findings"][0]["forecast"].get<bool>(), false);
        QVERIFY_CONTAINS(answer["findings"][0]["detail"].get<std::string>(), "siege model");
    }

    void aKnobOfTheFullRulesChoosesThemAndTheirBots()
    {
        const json answer = jsonOf("run " + preset(R"("witchHealth.hits": 5)") +
                                   " --players good --seeds 1 --set sim.maxMinutes=1");
        QCOMPARE(answer["model"].get<std::string>(), "game");
        QCOMPARE(answer["player"].get<std::string>(), "skilled");
    }
};

SOUNDCHECK_TEST(RightVerdictsTest)
#include "right_verdicts_test.moc"
