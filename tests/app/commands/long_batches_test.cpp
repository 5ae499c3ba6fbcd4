#include "model/base/limits.h"
#include "model/files/disk/file_io.h"
#include "model/files/workspace/workspace_file.h"
#include "tests/support/checks.h"
#include "tests/support/test_games.h"
#include "tests/support/test_list.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <memory>
#include <optional>

using namespace soundcheck;

namespace {

const QString recipes = SOUNDCHECK_SOURCE_DIR "/packaging/cluster/";
const QString standIns = SOUNDCHECK_SOURCE_DIR "/tests/fixtures/slurm";
const QString smallRun = "run --seeds 9 --format json";

struct Ending {
    int code = 0;
    std::string out;
    std::string err;
};

} // namespace

/// Kills, resumes, splits and merges the built program's batches, each test in an empty folder.
class LongBatchesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QProcess> start(const QString& command,
                                    const QString& program = SOUNDCHECK_PROGRAM) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("SOUNDCHECK", SOUNDCHECK_PROGRAM);
        environment.insert("PARALLEL_HOME", m_folder->path());
        environment.insert("PATH", standIns + QDir::listSeparator() + environment.value("PATH"));
        auto process = std::make_unique<QProcess>();
        process->setProcessEnvironment(environment);
        process->setWorkingDirectory(m_folder->path());
        process->start(program, QProcess::splitCommand(command));
        return process;
    }

    Ending run(const QString& command, const QString& program = SOUNDCHECK_PROGRAM) const
    {
        const auto process = start(command, program);
        const bool ended = process->waitForFinished(300'000);
        return {ended && process->exitStatus() == QProcess::NormalExit ? process->exitCode() : -1,
                process->readAllStandardOutput().toStdString(),
                process->readAllStandardError().toStdString()};
    }

    /// The message, if it was refused as bad input with nothing printed.
    std::string refusalOf(const QString& command) const
    {
        const Ending ending = run(command);
        return ending.code == 2 && ending.out.empty() ? ending.err : "It was not refused.";
    }

    /// Writes a1, a2 and a3.
    void runInThreeShards(const QString& command) const
    {
        for (const char* shard : {"1", "2", "3"}) {
            const Ending ending = run(command + QString(" --shard %1/3 --out a%1").arg(shard));
            QVERIFY2(ending.code == 0 && ending.out.empty(), ending.err.c_str());
        }
    }

    std::string pathOf(const char* name) const { return m_folder->filePath(name).toStdString(); }
    qint64 sizeOf(const QString& name) const { return QFileInfo(m_folder->filePath(name)).size(); }
    std::string contents(const char* name) const
    {
        return readFile(pathOf(name), limits::workspaceBytes);
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        putFile(pathOf("base.json"), R"({"extends": "v129", "knobs": {"boot.time": 60}})");
        putFile(pathOf("goals.json"),
                R"({"goals": [{"metric": "minutes", "name": "Long", "min": 500}]})");
        putFile(pathOf("mine.json"), R"({"extends": "base.json", "knobs": {}})");
    }

    void aSweepKilledHalfWayAndResumedOrSplitInThreeEqualsThePlainOne()
    {
        const QString sweep = "sweep --vary population.growth.perWave=0.1:0.8:0.1 "
                              "--vary party.interval=60,300 --seeds 150 --format json";
        const Ending plain = run(sweep + " --resume whole");
        QCOMPARE(plain.code, 0);
        QCOMPARE(run(sweep).out, plain.out);

        const auto victim = start(sweep + " --jobs 1 --resume half");
        QVERIFY(QTest::qWaitFor([&] { return sizeOf("half") > sizeOf("whole") / 3; }, 120'000));
        victim->kill();
        victim->waitForFinished();
        QCOMPARE(victim->exitStatus(), QProcess::CrashExit);
        QCOMPARE(run(sweep + " --resume half").out, plain.out);
        // Had it begun again, the file would hold a third of the runs twice.
        QVERIFY(sizeOf("half") < sizeOf("whole") * 1.2);

        runInThreeShards(sweep);
        QVERIFY(sizeOf("a1") < sizeOf("whole") / 2);
        const Ending merged = run("merge a3 a1 a2");
        QCOMPARE(merged.out, plain.out);
    }

    void partsAndResumeFilesOfEveryFormatStillServe()
    {
        const std::string plain = run(smallRun).out;
        for (const QString format : {"format-1", "format-2"}) {
            for (const char* ending : {".resume", "-a.part", "-b.part"}) {
                QVERIFY(QFile::copy(SOUNDCHECK_SOURCE_DIR "/tests/fixtures/" + format + ending,
                                    m_folder->filePath(format + ending)));
            }
            QCOMPARE(run(QString("merge %1-a.part %1-b.part").arg(format)).out, plain);
            const qint64 size = sizeOf(format + ".resume");
            const Ending resumed = run(smallRun + QString(" --resume %1.resume").arg(format));
            QVERIFY2(resumed.out == plain, resumed.err.c_str());
            QCOMPARE(sizeOf(format + ".resume"), size); // No run was played again.
        }
    }

    void everyBatchCommandMergesFromItsPartsAlone_data()
    {
        QTest::addColumn<QString>("command");
        for (const char* command :
             {"run mine.json --seeds 7 --at 600:party.interval=60 --format csv",
              "run --seed 8919 --format json",
              "compare mine.json v211 --model siege --players idle,good --seeds 5",
              "study idle-loss mine.json --seeds 4", "study logistics --seeds 2 --format json",
              "verify v59-idle v129-idle", "check goals.json mine.json --seeds 6"}) {
            QTest::newRow(command) << command;
        }
    }

    void everyBatchCommandMergesFromItsPartsAlone()
    {
        QFETCH(QString, command);
        const Ending plain = run(command);
        QVERIFY2(!plain.out.empty(), plain.err.c_str());
        runInThreeShards(command);
        for (const QFileInfo& input : QDir(m_folder->path()).entryInfoList({"*.json"})) {
            QFile::remove(input.filePath());
        }
        const Ending merged = run("merge a2 a3 a1");
        QCOMPARE(merged.out, plain.out);
        QCOMPARE(merged.code, plain.code);
        QVERIFY(merged.err.find("played here") == std::string::npos);
    }

    void aMergeRipensAsTheWholeCommandDoes()
    {
        const QString command = "compare mine.json v211 --seeds 5 --set sim.maxMinutes=2";
        runInThreeShards(command);
        const std::string merged = run("merge a1 a2 a3").out;
        QVERIFY_CONTAINS(merged, "12 paired seeds · full-rules model");
        QCOMPARE(merged, run(command).out);
    }

    void aMergeWritesReportsAndWorkspaces()
    {
        const QString report = "report current mine.json --model siege --seeds 5 --notes Friday";
        QCOMPARE(run(report + " --out plain.html").code, 0);
        runInThreeShards(report);
        QCOMPARE(run("merge a1 a2 a3 --out merged.html").code, 0);
        QVERIFY(contents("merged.html") == contents("plain.html"));

        QCOMPARE(run("merge a1 a2 a3 --out merged.soundcheck").code, 0);
        const Workspace workspace = loadWorkspace(pathOf("merged.soundcheck"), testGames());
        QCOMPARE(workspace.setup.presets.at(1).name, "mine");
        QCOMPARE(workspace.results->outcomes.at(0).at(1).batch->details.size(), 5U);
    }

    void anExternalGameIsMergedWithoutBeingStarted()
    {
        const QDir example(SOUNDCHECK_SOURCE_DIR "/docs/example-game");
        QVERIFY(QDir(m_folder->path()).mkdir("game"));
        for (const QFileInfo& file : example.entryInfoList(QDir::Files)) {
            QFile::copy(file.filePath(), m_folder->filePath("game/" + file.fileName()));
        }
        const QString command = "run --external game/game.json --seeds 7 --format json";
        const Ending plain = run(command);
        QVERIFY2(plain.code == 0, plain.err.c_str());
        runInThreeShards(command);
        QVERIFY(QDir(m_folder->filePath("game")).removeRecursively());
        QCOMPARE(run("merge a1 a2 a3").out, plain.out);
    }

    void aSearchResumesOrIsSharedOutARoundAtATime()
    {
        const QString tune = "tune goals.json --vary boot.time=0:600 --tries 10 --seeds 4";
        const std::string plain = run(tune + " --resume kept").out;
        QVERIFY(!plain.empty());
        putFile(pathOf("kept"), contents("kept").substr(0, sizeOf("kept") / 2));
        QCOMPARE(run(tune + " --resume kept").out, plain);
        QVERIFY_CONTAINS(refusalOf(tune + " --after kept"), "only with --shard");
        QVERIFY_CONTAINS(refusalOf("run --shard 1/2 --after kept --out a1"),
                         "kept: its runs are from other settings");
        SKIP_ON_WINDOWS("POSIX shell");
        const Ending shared = run("parts 2 " + tune, recipes + "with-parallel");
        QCOMPARE(shared.out, plain);
        QCOMPARE(shared.code, 1);
        QVERIFY_CONTAINS(shared.err, "Another round is needed");
        QVERIFY(shared.err.find("played here") == std::string::npos);
    }

    void mergeNamesThePartThatItRefuses()
    {
        runInThreeShards(smallRun);
        QCOMPARE(run("run --seeds 8 --shard 1/3 --out fewer").code, 0);
        const std::string part = contents("a2");
        putFile(pathOf("copy"), part);
        putFile(pathOf("cut"), part.substr(0, part.size() - 9));
        QVERIFY_CONTAINS(refusalOf("merge a1 a3"), "Part 2/3 is missing");
        QVERIFY_CONTAINS(refusalOf("merge a1 a2 a3 copy"), "copy: part 2/3 is repeated: a2");
        QVERIFY_CONTAINS(refusalOf("merge a1 cut a3"), "cut: the part is damaged: it is cut off");
        QVERIFY_CONTAINS(refusalOf("merge fewer a2 a3"),
                         "fewer: this part is from another batch than a2: it has --seeds 8");
        QVERIFY_CONTAINS(refusalOf("merge a1 mine.json"),
                         "mine.json: this is a preset, not a part");
        QVERIFY_CONTAINS(refusalOf("merge a1 a2 a3 --out a1"),
                         "a1 is one of this command's inputs");
    }

    void aResumeFileFromOtherSettingsIsRefusedAndKept()
    {
        const std::string first = run("run mine.json --seeds 5 --resume kept").out;
        const std::string kept = contents("kept");
        QVERIFY_CONTAINS(refusalOf("run mine.json --seeds 6 --resume kept"),
                         "kept: this resume file is from other settings: it has --seeds 5");
        QVERIFY_CONTAINS(refusalOf("run mine.json --seeds 5 --resume base.json"), "not a resume");
        QCOMPARE(run("run ./mine.json --jobs 1 --seeds 5 --resume kept").out, first);
        putFile(pathOf("base.json"), R"({"extends": "v129", "knobs": {"boot.time": 61}})");
        QVERIFY_CONTAINS(refusalOf("run mine.json --seeds 5 --resume kept"),
                         "the contents of mine.json differ");
        QVERIFY(contents("kept") == kept);
    }

    void samplingToAPrecisionResumesOrIsSharedOutARoundAtATime()
    {
        const QString command = "run --precision 1 --format json";
        const std::string plain = run(command + " --resume kept").out;
        const std::string kept = contents("kept");
        putFile(pathOf("kept"), kept.substr(0, kept.size() * 2 / 3));
        QCOMPARE(run(command + " --resume kept").out, plain);
        runInThreeShards(command + " --after rounds");
        QVERIFY_CONTAINS(refusalOf("merge a1 a2 a3 --one-round"), "needs --resume");
        QCOMPARE(run("merge a1 a2 a3").out, plain);
        Ending merged = run("merge a1 a2 a3 --one-round --resume rounds");
        QVERIFY(merged.code == 75 && merged.out.empty());
        for (int round = 0; round < 5 && merged.code == 75; ++round) {
            runInThreeShards(command + " --after rounds");
            merged = run("merge a1 a2 a3 --one-round --resume rounds");
        }
        QVERIFY(merged.out == plain && merged.err.empty());
    }

    void badShardsAreRefused()
    {
        for (const char* shard : {"0/3", "4/3", "1/0", "2", "a/b", "1/2/3"}) {
            QVERIFY_CONTAINS(refusalOf(QString("run --out a1 --shard ") + shard), "--shard: ");
        }
        QVERIFY_CONTAINS(refusalOf("run --shard 1/2"), "--out is needed");
        QVERIFY_CONTAINS(refusalOf("run --resume a1 --out ./a1"), "the same file");
        QVERIFY_CONTAINS(refusalOf("study --shard 1/2 --out a1"), "nothing to share out");
        QVERIFY(!QFile::exists(m_folder->filePath("a1")));
    }

    void theParallelRecipeGivesThePlainResult()
    {
        if (QStandardPaths::findExecutable("parallel").isEmpty()) {
            QSKIP("GNU parallel is not installed.");
        }
        const Ending ending = run("\"my parts\" 3 " + smallRun, recipes + "with-parallel");
        QCOMPARE(ending.out, run(smallRun).out);
        QVERIFY_CONTAINS(run("\"my parts\" 3 run v59", recipes + "with-parallel").err,
                         "the parts of another command");
    }

    void theSlurmRecipeSubmitsOnlyTheShardsThatFailed()
    {
        SKIP_ON_WINDOWS("POSIX shell");
        const Ending first = run("parts 3 " + smallRun, recipes + "with-slurm");
        QCOMPARE(first.code, 75);
        QVERIFY_CONTAINS(first.err, "did not finish: 2.");
        QCOMPARE(run("parts 3 " + smallRun, recipes + "with-slurm").out, run(smallRun).out);
        QCOMPARE(contents("arrays"), "1,2,3\n2\n");
    }

    void aRecipeRefusesRunsFromBeforeAnEdit()
    {
        SKIP_ON_WINDOWS("POSIX shell");
        const QString line = "parts 3 run mine.json --seeds 9";
        QCOMPARE(run(line, recipes + "with-slurm").code, 75);
        QCOMPARE(run(line, recipes + "with-slurm").code, 0);
        putFile(pathOf("base.json"), R"({"extends": "v129", "knobs": {"boot.time": 61}})");
        const Ending ending = run(line, recipes + "with-slurm");
        QVERIFY(ending.code == 2 && ending.out.empty());
        QVERIFY_CONTAINS(ending.err, "the contents of mine.json differ");
    }

    void aJobThatSlurmRefusesIsCalledRefused()
    {
        SKIP_ON_WINDOWS("POSIX shell");
        putFile(pathOf("closed"), "");
        const Ending ending = run("parts 3 " + smallRun, recipes + "with-slurm");
        QCOMPARE(ending.code, 2);
        QVERIFY_CONTAINS(ending.err, "no such partition");
        QVERIFY_CONTAINS(ending.err, "sbatch refused the job");
    }
};

SOUNDCHECK_TEST(LongBatchesTest)
#include "long_batches_test.moc"
