#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/system/system.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

#include <nlohmann/json.hpp>

#include <algorithm>

using namespace soundcheck;
using nlohmann::json;

/// Drives the built program, in a temporary folder and with no display.
class CommandsTest : public QObject {
    Q_OBJECT

    struct Ending {
        int code = 0;
        std::string out;
        std::string err;
    };

    Ending run(const QString& command, const QMap<QString, QString>& variables = {},
               const QString& outputFile = {})
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
            environment.remove(name);
        }
        for (const auto& [name, value] : variables.asKeyValueRange()) {
            environment.insert(name, value);
        }
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.setStandardOutputFile(outputFile);
        process.start(SOUNDCHECK_PROGRAM, QProcess::splitCommand(command));
        const bool ended = process.waitForFinished(120'000);
        return {ended && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    json jsonOf(const QString& command) { return json::parse(run(command + " --format json").out); }
    std::string pathOf(const char* name) const { return m_folder.filePath(name).toStdString(); }
    std::string contents(const char* name) { return readFile(pathOf(name), limits::presetBytes); }

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        putFile(pathOf("empty.json"), "");
        putFile(pathOf("cut.json"), R"({"knobs": {"boot.time": 6)");
        putFile(pathOf("deep.json"), R"({"knobs": )" + std::string(100'000, '['));
        putFile(pathOf("a.json"), R"({"extends": "b.json", "knobs": {}})");
        putFile(pathOf("b.json"), R"({"extends": "a.json", "knobs": {}})");
    }

    void helpAndVersion()
    {
        QVERIFY_CONTAINS(run("--help").out, "verify");
        QCOMPARE(run("help --help").out, run("--help").out);
        QVERIFY_CONTAINS(run("run --help").out, "--seeds N");
        QVERIFY(run("--version").out.starts_with("soundcheck "));
    }

    void verifyTriesAKnobOnAFigure()
    {
        const Ending ending = run("verify v59-idle --set sim.stallChance=0 --set bot.guards=1");
        QCOMPARE(ending.code, 1);
        QVERIFY_CONTAINS(ending.out, "sim.stallChance = 0");
        QVERIFY_CONTAINS(ending.err, "does not read bot.guards");
        QCOMPARE(run("verify v59-idle").code, 0);
        QCOMPARE(run("verify v59-idle --set sim.stallChance=2").code, 2);
    }

    void runHasItsShape()
    {
        const json result = jsonOf("run --seeds 3 --set boot.time=60 --set sim.maxWaves=60");
        QVERIFY(result.at("knobs") == json({{"boot.time", 60}}));
        QVERIFY(result.at("seeds") == 3 && result.at("capped") == 0);
        QCOMPARE(result.at("world").size(), 6U);
        double total = 0;
        for (const json& each : result.at("runs")) {
            QVERIFY(each.at("lost") == true && each.at("waves").is_number_integer());
            total += each.at("minutes").get<double>();
        }
        QVERIFY_NEAR(result.at("metrics").at("minutes").at("mean").get<double>(), total / 3, 1e-9);
    }

    void compareHasItsShapes()
    {
        const json twice = jsonOf("compare current current --seeds 5");
        QVERIFY(twice.at("candidates")[0].at("difference")["waves"]["verdict"] == "identical");
        QVERIFY(twice.at("baseline").at("runs") == twice.at("candidates")[0].at("runs"));

        const json two = jsonOf("compare v129 v211 --model siege --players idle,good --seeds 40");
        const auto gain = [&](int player) {
            return two.at("players")[player]["candidates"][0]["difference"]["minutes"]["mean"]
                .get<double>();
        };
        const json gap = two.at("gaps").at(0);
        QVERIFY(gap.at("preset") == "v211" && gap.at("player") == "good");
        QVERIFY_NEAR(gap.at("mean").get<double>(), gain(1) - gain(0), 1e-9);
    }

    void experimentsHaveTheirShapes()
    {
        const json cells =
            jsonOf("sweep --vary population.growth.perWave=0.1:0.4:0.1 --seeds 4").at("cells");
        QCOMPARE(cells.size(), 4U);
        QVERIFY(cells[3].at("set") == json({{"population.growth.perWave", 0.4}}));
        QVERIFY(cells[3].at("metrics") ==
                jsonOf("run --set population.growth.perWave=0.4 --seeds 4").at("metrics"));

        const json gap = jsonOf("explain v129 v211 --metric gap --seeds 8").at("explanations")[2];
        QVERIFY(gap.at("player") == "skilled" && gap.at("over") == "idle");
        QVERIFY(gap.at("shares").at(0).at("mean") == gap.at("total").at("mean"));

        const QString rank = "rank --vary riseTime --vary boot.time=0:600 --seeds 4 --samples 8";
        const json knobs = jsonOf(rank).at("rankings").at(0).at("knobs");
        QVERIFY_NEAR(knobs[0].at("effect").get<double>(), 10, 0.1);
        QVERIFY(knobs[1].at("influence") == "none");
        QCOMPARE(run(rank + " --jobs 1").out, run(rank + " --jobs 3").out);
    }

    void aSweepSaysWhatItWillCostOrWhyItCannotRun()
    {
        QVERIFY_CONTAINS(run("sweep --vary boot.time=0,60 --seeds 3").err, "6 runs, ");
        const Ending refused = run("sweep --vary boot.time=0:60:0");
        QVERIFY(refused.code == 2 && refused.out.empty());
        QVERIFY_CONTAINS(refused.err, "--vary: boot.time: a step of 0");
    }

    void oneSeedAloneIsThatSeedInABatch()
    {
        QVERIFY(jsonOf("run --players good --seed 24757").at("runs").at(0) ==
                jsonOf("run --players good --seeds 6").at("runs").at(3));
    }

    void aBranchActsOnlyIfItChangesSomething()
    {
        const json plain = jsonOf("run --seeds 5").at("runs");
        QVERIFY(jsonOf("run --seeds 5 --at 900:player.growth=0").at("runs") == plain);
        const auto branched = jsonOf("run --seeds 5 --at 900:player.growth=9");
        QVERIFY(branched.at("runs") != plain);
        QVERIFY(branched.at("player") == "own");
        QVERIFY(jsonOf("run --seeds 5 --at 15:00:player.growth=9") == branched);
    }

    void aLongCsvHasOneHeader()
    {
        const auto lines = split(run("run --seeds 2001 --format csv").out, '\n');
        QCOMPARE(lines.size(), 2003U);
        QCOMPARE(std::ranges::count(lines, lines.front()), 1);
        QVERIFY(lines[1001].starts_with("current,idle,7920000,true,"));
    }

    void threadsChangeNothing()
    {
        for (const QString command :
             {"compare v129 v211 --model siege --players idle,good --seeds 50 --format json",
              "run --precision 1", "study catch-up --seeds 5"}) {
            const Ending alone = run(command + " --jobs 1");
            QCOMPARE(alone.code, 0);
            QCOMPARE(alone.err, "");
            QCOMPARE(run(command + " --jobs 5").out, alone.out);
        }
    }

    void theLocaleChangesNothing()
    {
        if (QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8",
                                            m_folder.filePath("de_DE.UTF-8")}) != 0) {
            QSKIP("localedef cannot make a German locale: install the locales package");
        }
        const QMap<QString, QString> german{{"LOCPATH", m_folder.path()},
                                            {"LC_ALL", "de_DE.UTF-8"}};
        for (const QString format : {"table", "json", "csv"}) {
            const QString command = "run --seeds 5 --set sim.marchOn=0.5 --format " + format;
            QCOMPARE(run(command, german).out, run(command).out);
        }
        QCOMPARE(run("report v129 v211 --model siege --seeds 5 --out de.html", german).code, 0);
        QCOMPARE(
            run("report v129 v211 --model siege --seeds 5 --out c.html", {{"LC_ALL", "C"}}).code,
            0);
        QVERIFY(contents("de.html") == contents("c.html"));
    }

    void picturesNeedNoDisplay()
    {
        QCOMPARE(run("frame --seed 1000 --at 1800 --width 640 --out a.png").code, 0);
        QCOMPARE(QImage(m_folder.filePath("a.png")).width(), 640);
        QVERIFY_CONTAINS(run("frame --at 99999 --out a.svg").err, "last frame");
        QVERIFY_CONTAINS(contents("a.svg"), "<svg");
        QCOMPARE(run("study idle-loss --seeds 5 --out study.pdf").code, 0);
        QVERIFY(contents("study.pdf").starts_with("%PDF"));
    }

    void verifyTakesAFiguresName()
    {
        const json figures = jsonOf("verify v80-idle").at("figures");
        QCOMPARE(figures.size(), 1U);
        QVERIFY(figures[0].at("published") == 12.7 && figures[0].at("status") == "match");
    }

    void legalExtremesEndAtTheCap()
    {
        const json harmless = jsonOf("run --seeds 3 --set levels.dps.young=0 "
                                     "--set levels.dps.adult=0 --set levels.dps.legend=0");
        QVERIFY(harmless.at("capped") == 3 && harmless.at("runs")[0].at("firstLoss").is_null());
        QVERIFY(jsonOf("run --seeds 3 --set sim.stallChance=1").at("capped") == 3);
        QVERIFY(jsonOf("run v80 --seeds 3 --set mapAreas=3 --set player.growth=100").at("capped") ==
                3);
    }

    void aPathMayBeSpeltInAnyWayThatTheSystemAllows()
    {
        const QString folder = "Équilibre du jeu/日本語";
        QVERIFY(QDir(m_folder.path()).mkpath(folder));
        putFile(m_folder.filePath(folder + "/Base.json").toStdString(),
                R"({"knobs": {"boot.time": 7}})");
        putFile(m_folder.filePath(folder + "/Ωμέγα.json").toStdString(),
                R"({"extends": "..\\日本語\\Base.json", "knobs": {}})");
        const QString spelt = QDir::toNativeSeparators(m_folder.filePath(folder + "/Ωμέγα.json"));
        const QString other = os::isWindows ? spelt.toUpper() : folder + "/./Ωμέγα.json";
        const Ending ending =
            run(QString(R"(run "%1" --seeds 2 --out "%2/résumé.csv")").arg(spelt, folder));
        QVERIFY2(ending.code == 0, ending.err.c_str());
        QVERIFY_CONTAINS(contents(qUtf8Printable(folder + "/résumé.csv")), "Ωμέγα");
        QVERIFY_CONTAINS(run(QString(R"(run "%1" --out "%2")").arg(spelt, other)).err,
                         "Nothing was written");
    }

    void linesEndAlikeOnEverySystem()
    {
        QCOMPARE(run("presets --out presets.txt").code, 0);
        QCOMPARE(run("presets").out, contents("presets.txt"));
    }

    void aFailedWriteIsAnError()
    {
        SKIP_ON_WINDOWS("/dev/full");
        const Ending full = run("run --seeds 2", {}, "/dev/full");
        QCOMPARE(full.code, 2);
        QVERIFY_CONTAINS(full.err, "standard output");
    }

    void tuneMendsWhatCheckFinds()
    {
        putFile(pathOf("goals.json"), R"({"goals": [{"name": "Long", "min": 58, "max": 66}]})");
        const Ending missed = run("check goals.json --seeds 50 --junit j.xml --report r.md");
        QCOMPARE(missed.code, 1);
        QVERIFY_CONTAINS(missed.out, "Missed: Long");
        QVERIFY_CONTAINS(contents("j.xml"), "<failure type=\"missed\"");
        QVERIFY_CONTAINS(contents("r.md"), "| missed | Long |");

        const QString tune = "tune goals.json --seeds 50 --set boot.time=240 --out tuned.json "
                             "--vary combat.soundsystemHealth=2000:";
        const json found = jsonOf(tune + "12000");
        QCOMPARE(found["outcome"].get<std::string>(), "found");
        QVERIFY(found["answers"][0]["goals"][0]["firstSeed"].get<int>() > 1000 + 7919 * 50);
        QCOMPARE(jsonOf(tune + "12000 --jobs 1").dump(), found.dump());
        QVERIFY_CONTAINS(contents("tuned.json"), "boot.time");
        QCOMPARE(run("check goals.json tuned.json --seeds 50").code, 0);

        QCOMPARE(run(tune + "5000").code, 1);
        QVERIFY_CONTAINS(contents("tuned.json"), "\"combat.soundsystemHealth\": 5000");
        QCOMPARE(run("check goals.json --out goals.json").code, 2);
    }

    void aChangeAfterEveryRunDrawsAWarning_data()
    {
        QTest::addColumn<QString>("command");
        QTest::newRow("run") << "run";
        QTest::newRow("compare") << "compare v129 v211 --model siege";
        QTest::newRow("sweep") << "sweep --vary boot.time=100,200";
        QTest::newRow("rank")
            << "rank --vary boot.time --players idle --trajectories 2 --leaders 0";
        QTest::newRow("explain") << "explain v129 v211";
    }

    void aChangeAfterEveryRunDrawsAWarning()
    {
        QFETCH(const QString, command);
        const Ending ending = run(
            command + " --seeds 2 --at 10:00:party.interval=200 --at 500:00:party.interval=100");
        QCOMPARE(ending.code, 0);
        QVERIFY_CONTAINS(ending.err, "the change of party.interval at 500:00 does nothing");
        QVERIFY(ending.err.find("at 10:00") == std::string::npos);
    }

    void badInputIsRefused_data()
    {
        QTest::addColumn<QString>("message");
        const std::vector<std::pair<const char*, const char*>> cases{
            {"", "no display"},
            {"comapre v59 v71", "compare?"},
            {"run --sedes 4", "--seeds?"},
            {"run --seeds", "--seeds"},
            {"run --seeds -5", "--seeds: "},
            {"run --seeds 2.5", "whole number"},
            {"run --seeds 99999999999999999999999", "10000000"},
            {"run --seeds 2 --seeds 3", "more than once"},
            {"run --seed 1 --seeds 2", "do not go together"},
            {"run --jobs 0", "--jobs: "},
            {"run --precision 0", "--precision: "},
            {"run --format jsno", "json"},
            {"run --model seige", "siege"},
            {"run --players idle,god", "good"},
            {"run --set boot.tim=1", "boot.time"},
            {"run --set boot.time=soon", "boot.time"},
            {"run --set population.start.young=1.5", "population.start.young"},
            {"run --at 900", "SECONDS:ID=VALUE"},
            {"run --at -1:player.growth=1", "--at: "},
            {"run --at 900:boot.time=1", "boot.time"},
            {"run v59 v71", "v71"},
            {"run --seeds 9000000 --out nowhere/a.json", "no such folder"},
            {"run --out a.pdf", "soundcheck report"},
            {"run --out a.png", "soundcheck frame"},
            {"import party.interval=240 --out a.csv", "End the name in .json"},
            {"tune chapter --vary boot.time --out a.soundcheck", "End the name in .json"},
            {"check chapter --junit a.md --report ./a.md", "--junit and --report name the same"},
            {"check chapter --out a.xml --junit a.xml", "--out and --junit name the same"},
            {"check empty.json", R"(It should hold goals, such as {"goals")"},
            {"run empty.json", "empty.json"},
            {"run cut.json", "cut.json"},
            {"run deep.json", "64"},
            {"run a.json", "b.json"},
            {"compare v59", "BASELINE CANDIDATE"},
            {"report v59", "--out"},
            {"report v59 --seeds 9000000 --out a.doc", ".pdf"},
            {"frame --out a.jpg", ".png"},
            {"frame --at soon --out a.png", "--at: "},
            {"check chaptr", "Did you mean chapter?"},
            {"tune chapter", "--vary is needed"},
            {"study atrition", "attrition"},
            {"verify v59-idel", "v59-idle"},
        };
        for (const auto& [command, message] : cases) {
            QTest::newRow(command) << message;
        }
    }

    void badInputIsRefused()
    {
        QFETCH(const QString, message);
        if (message == "no display") {
            SKIP_ON_WINDOWS("way to lack a display");
        }
        const Ending ending = run(QTest::currentDataTag());
        QCOMPARE(ending.code, 2);
        QCOMPARE(ending.out, "");
        QVERIFY_CONTAINS(ending.err, message.toStdString());
    }
};

SOUNDCHECK_TEST(CommandsTest)
#include "commands_test.moc"
