#include "model/files/disk/file_io.h"
#include "tests/support/checks.h"
#include "tests/support/scripted_game.h"
#include "tests/support/test_list.h"

#include <QProcess>
#include <QTemporaryDir>

#include <nlohmann/json.hpp>

using namespace soundcheck;
using nlohmann::json;

/// Measures, filters and the commands that look inside runs, asked of the built program.
class QuestionCommandsTest : public QObject {
    Q_OBJECT

    struct Printed {
        int code = 0;
        std::string out;
        std::string err;
    };

    /// Words are parted by '|', so that formulas need no quoting.
    Printed run(const QString& command) const
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start(SOUNDCHECK_PROGRAM, command.split('|'));
        process.waitForFinished(300000);
        return {process.exitCode(), process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    json answerTo(const QString& command) const
    {
        const Printed printed = run(command + "|--format|json");
        if (printed.out.empty()) {
            throw std::runtime_error(printed.err);
        }
        return json::parse(printed.out);
    }

    static QString kartCup()
    {
        return QString::fromStdString("|--external|" + exampleGameFile("game.json"));
    }
    static double meanOf(const json& summary) { return summary.at("mean").get<double>(); }
    std::string file(const char* name) const { return m_folder.filePath(name).toStdString(); }

    QTemporaryDir m_folder;

private slots:
    void aMeasureServesAVerdictASweepAndAGoal()
    {
        const QString early =
            R"(|--model|siege|--seeds|30|--measure|early=count("kind:fall wave:1..4"))";
        const json compared = answerTo("compare|current|v80|--metric|early" + early);
        QVERIFY_CONTAINS(compared["findings"][0]["headline"].get<std::string>(), "early");
        const double mean = meanOf(compared["baseline"]["metrics"]["early"]);
        QCOMPARE(mean * 30,
                 1.0 * answerTo("events|--event|fall wave:1..4" + early)["events"].size());

        const json swept =
            answerTo("sweep|--vary|party.interval=300,200|--metric|early|--runs" + early);
        QCOMPARE(meanOf(swept["cells"][0]["metrics"]["early"]), mean);
        QCOMPARE(swept["runs"].size(), 60U);

        putFile(file("goals.json"),
                json{{"measures", {{"early", R"(count("kind:fall wave:1..4"))"}}},
                     {"goals", json::array({{{"metric", "early"}, {"max", 0.01}}})}}
                    .dump());
        const Printed checked = run("check|goals.json|--seeds|30");
        QCOMPARE(checked.code, 1);
        QVERIFY_CONTAINS(checked.out, "missed");
        QVERIFY_CONTAINS(run("check|goals.json|--measure|early=1").err, "Rename one");
    }

    void theModelThatHasTheEventsIsChosen()
    {
        const QString small = "|--seeds|2|--players|novice|--set|sim.maxMinutes=3";
        QCOMPARE(answerTo("blame|--event|knockout|--by|species,level" + small)["model"]
                     .get<std::string>(),
                 "game");
        QCOMPARE(answerTo("blame|--event|fall|--by|wave|--seeds|2")["model"].get<std::string>(),
                 "siege");
        const Printed refused = run("blame|--event|knockout|--by|specie");
        QCOMPARE(refused.code, 2);
        QVERIFY_CONTAINS(refused.err, "Did you mean species?");
        QVERIFY_CONTAINS(run(R"(run|--model|siege|--measure|ko=count("knockout"))").err,
                         "--measure ko: at column 8, the siege model has no events of the kind");
    }

    void filteredRunsGetNoVerdict()
    {
        const QString both = "compare|current|v80|--model|siege|--seeds|40";
        const json all = answerTo(both);
        const json some = answerTo(both + "|--where|firstLoss < 20");
        const auto isEarly = [](const json& each) { return each["firstLoss"].get<double>() < 20; };
        const auto early = std::ranges::count_if(all["baseline"]["runs"], isEarly);
        QVERIFY(early > 0 && early < 40);
        QCOMPARE(std::ssize(some["baseline"]["runs"]), early);
        QVERIFY(some["findings"].empty() && !some["candidates"][0].contains("difference"));
        QVERIFY_CONTAINS(run(both + "|--where|minutes < 0").out, "0 of 80 runs meet");
        QCOMPARE(run("report|current|--seeds|9|--where|minutes < 0|--out|none.html").code, 0);
    }

    void aPlanMayHaveOneKnob()
    {
        putFile(file("one.csv"), "party.interval\n60\n120\n");
        const std::string rows = run("sweep|--plan|one.csv|--seeds|2|--format|csv").out;
        QVERIFY_CONTAINS(rows, "\n60,");
        QVERIFY_CONTAINS(rows, "\n120,");
    }

    void seedsCanBeListedOrStartedElsewhere()
    {
        const json first = answerTo("run|--seeds|5")["runs"];
        QVERIFY(answerTo("run|--seeds|2|--first-seed|3")["runs"] ==
                json::array({first[3], first[4]}));
        QVERIFY(answerTo("run|--seed|16838,1000")["runs"] == json::array({first[2], first[0]}));
        QVERIFY_CONTAINS(run("run|--seed|5,5").err, "listed twice");
    }

    void aSweepRunsASheetOfSettings()
    {
        putFile(file("plan.csv"), "party.interval,combat.homeHealth\n60,\n120,2000\n60,500\n");
        const json cells = answerTo("sweep|--plan|plan.csv|--seeds|4")["cells"];
        QCOMPARE(cells.size(), 3U);
        QCOMPARE(cells[1]["set"]["combat.homeHealth"].get<double>(), 2000.0);
        const std::string rows = run("sweep|--plan|plan.csv|--seeds|4|--runs|--format|csv").out;
        QCOMPARE(std::ranges::count(rows, '\n'), 13);
    }

    void aCurveIsStoredPlayedAndLeftOutOfAnExport()
    {
        putFile(file("surge.json"), R"({"knobs": {"population.growth.perWave@waves": "4..6:3"}})");
        const json rows = answerTo("pacing|current|surge.json|--seeds|8")["rows"];
        const auto lostIn = [&](const char* preset, int wave) {
            return meanOf((*std::ranges::find_if(rows, [&](const json& row) {
                return row["preset"] == preset && row["wave"] == wave;
            }))["healthLost"]);
        };
        QCOMPARE(lostIn("surge", 3), lostIn("current", 3));
        QVERIFY(lostIn("surge", 4) > lostIn("current", 4));
        const Printed exported = run("export|surge.json|--as|overlay|--out|overlay.json");
        QVERIFY_CONTAINS(exported.out + exported.err, "no place for a curve");
    }

    void anExternalGamesEventsAnswerTheSameQuestions()
    {
        const QString race = kartCup() + "|--seeds|20|--players|novice";
        const json metrics =
            answerTo(R"(run|--measure|spun=count("kind:spin,shell"))" + race)["metrics"];
        QCOMPARE(meanOf(metrics["spun"]), meanOf(metrics["spins"]));
        const json blamed = answerTo("blame|--event|kind:spin,shell|--by|kind" + race);
        QCOMPARE(meanOf(blamed["rows"][0]["perRun"]) + meanOf(blamed["rows"][1]["perRun"]),
                 meanOf(metrics["spins"]));
        const json paced = answerTo("pacing" + race);
        QVERIFY(paced["stretch"].get<double>() > 0 && paced["rows"][0].contains("gap"));
        QCOMPARE(answerTo("series" + race)["series"][0]["series"].get<std::string>(), "gap");
        QVERIFY_CONTAINS(run(R"(run|--measure|x=count("spun"))" + race).err, "Did you mean spin?");
    }

    void aMeasuresNameStaysText()
    {
        const QString odd = "|--seeds|3|--measure|<b>$(x)&amp;=minutes|--measure|+SUM(A1)=waves";
        QCOMPARE(run("report|current|--metric|<b>$(x)&amp;|--out|odd.html" + odd).code, 0);
        const std::string page = readFile(file("odd.html"), 1U << 24U);
        QVERIFY(page.find("<b>$(x)") == std::string::npos);
        QVERIFY_CONTAINS(page, "&lt;b&gt;$(x)&amp;amp;");
        QVERIFY_CONTAINS(run("run|--format|csv" + odd).out, "'+SUM(A1)");
    }

    void answersDoNotDependOnTheThreads()
    {
        for (const QString command :
             {"pacing", "blame|--event|fall|--by|species|--sum|value", "events", "worst"}) {
            const QString whole = command + "|--seeds|60|--format|json|--jobs|";
            QCOMPARE(run(whole + "1").out, run(whole + "3").out);
            QCOMPARE(run(command + "|--seeds|3|--out|answer.xlsx").code, 0);
        }
    }
};

SOUNDCHECK_TEST(QuestionCommandsTest)
#include "question_commands_test.moc"
