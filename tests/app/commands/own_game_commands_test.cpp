#include "model/base/limits.h"
#include "model/files/file_io.h"
#include "tests/support/checks.h"
#include "tests/support/sample_logs.h"
#include "tests/support/scripted_game.h"

#include <QFile>
#include <QProcess>

#include <nlohmann/json.hpp>

#include <memory>

using namespace soundcheck;
using nlohmann::json;

namespace {

struct Ending {
    int code = 0;
    std::string out;
    std::string err;
};

/// In the game's folder.
std::unique_ptr<QProcess> start(const ScriptedGame& game, const std::string& command)
{
    auto process = std::make_unique<QProcess>();
    process->setWorkingDirectory(QString::fromStdString(game.file(".")));
    process->start(SOUNDCHECK_PROGRAM, QProcess::splitCommand(QString::fromStdString(command)));
    return process;
}

Ending run(const ScriptedGame& game, const std::string& command)
{
    const auto process = start(game, command);
    const bool ended = process->waitForFinished(120'000);
    return {ended && process->exitStatus() == QProcess::NormalExit ? process->exitCode() : -1,
            process->readAllStandardOutput().toStdString(),
            process->readAllStandardError().toStdString()};
}

} // namespace

/// The built program with an external game, and with playtest logs.
class OwnGameCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void comparesPresetsOfTheGame()
    {
        const ScriptedGame game;
        putFile(game.file("p.json"), R"({"game": "Scripted", "knobs": {"power": 4.5}})");
        const json result = json::parse(
            run(game, "compare current p.json --external game.json --seeds 4 --format json").out);
        QVERIFY(result.at("baseline").at("metrics").at("score").at("mean") == 26);
        QVERIFY(result.at("candidates").at(0).at("difference").at("score").at("mean") == 25);
        QVERIFY(!game.anyIsRunning());
    }

    void onlyTheOptionStartsIt()
    {
        const ScriptedGame game;
        putFile(game.file("p.json"), R"({"game": "game.json", "knobs": {"power": 4}})");
        const Ending ending = run(game, "run p.json");
        QCOMPARE(ending.code, 2);
        QVERIFY_CONTAINS(ending.err, "--external");
        QCOMPARE(run(game, "run --external game.json --model siege").code, 2);
        QVERIFY(game.started().empty());
    }

    void exitsWithTwoOnlyIfNothingCouldRun()
    {
        const ScriptedGame always("crash");
        const Ending failed = run(always, "run --external game.json --seeds 2");
        QCOMPARE(failed.code, 2);
        QVERIFY_CONTAINS(failed.err, "the dragon is out of bounds");
        QVERIFY_CONTAINS(failed.err, "\"seed\":1000");

        const ScriptedGame once("crash-once");
        const Ending partial = run(once, "run --external game.json --seeds 3");
        QCOMPARE(partial.code, 0);
        QVERIFY_CONTAINS(partial.err, "soundcheck run --external game.json --seed 8919");
    }

    void aKilledSoundcheckLeavesNoProcessBehind()
    {
        const ScriptedGame game("hang");
        const auto process = start(game, "run --external game.json --jobs 1");
        QTRY_COMPARE_WITH_TIMEOUT(game.started().size(), 2, 60'000);
        process->kill();
        QVERIFY(process->waitForFinished());
        QTRY_VERIFY(!game.anyIsRunning());
    }

    void partsMergeWithoutTheGame()
    {
        const ScriptedGame game;
        const std::string command =
            "run --external game.json --seeds 5 --set power=1 --format json";
        const std::string whole = run(game, command).out;
        QCOMPARE(run(game, command + " --shard 1/2 --out a").code, 0);
        QCOMPARE(run(game, command + " --shard 2/2 --out b").code, 0);
        QVERIFY(QFile::remove(QString::fromStdString(game.manifest())));
        QCOMPARE(run(game, "merge a b").out, whole);
    }

    void aReportHasTheSeriesAndItsOwnCommand()
    {
        const ScriptedGame game;
        QCOMPARE(run(game, "report current --external game.json --seeds 3 --out r.html").code, 0);
        const std::string page = readFile(game.file("r.html"), limits::presetBytes);
        QVERIFY(page.find("gold") != std::string::npos);
        QVERIFY(page.find("--external game.json") != std::string::npos);
    }

    void theSelfCheckPassesTheExampleAndFailsALeak()
    {
        const ScriptedGame leaky("counts");
        const Ending example =
            run(leaky, "check-game --seeds 4 --external \"" + exampleGameFile("game.json") + '"');
        QVERIFY2(example.code == 0 && example.out.find("doubtful") == std::string::npos,
                 example.out.c_str());
        const Ending leak = run(leaky, "check-game --external game.json");
        QCOMPARE(leak.code, 1);
        QVERIFY_CONTAINS(leak.out, "not deterministic");
    }

    void aLogIsSetBesideTheModels()
    {
        const ScriptedGame folder;
        putFile(folder.file("log.json"), SampleRun{.minutes = 10, .gainPerMinute = 7}.log());
        const json first =
            json::parse(run(folder, "log log.json --seeds 2 --format json").out).at("runs").at(0);
        QVERIFY(first.at("growth").at("mean") == 7 && first.at("waveGap") == 300);
        QVERIFY(first.at("places").at(0).at("place") ==
                "between good play (5) and expert play (10)");
        QVERIFY(first.at("places").at(1).at("model") == "states");
        QVERIFY_CONTAINS(run(folder, "log log.json --run 2").err, "--run");
        QVERIFY_CONTAINS(run(folder, "log game.json").err, "game.json: samples is missing");
    }
};

QTEST_GUILESS_MAIN(OwnGameCommandsTest)
#include "own_game_commands_test.moc"
