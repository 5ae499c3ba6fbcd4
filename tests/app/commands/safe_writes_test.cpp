#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/files/workspace/workspace_file.h"
#include "tests/support/checks.h"
#include "tests/support/game_folder.h"
#include "tests/support/sample_logs.h"
#include "tests/support/test_games.h"
#include "tests/support/test_list.h"

#include <QDirIterator>
#include <QProcess>

using namespace soundcheck;

/// Runs the program in a folder that holds one file of each kind.
class SafeWritesTest : public QObject {
    Q_OBJECT

    struct Ending {
        int code = 0;
        std::string said;
    };

    Ending run(const QString& command) const
    {
        QProcess shell;
        shell.setWorkingDirectory(QString::fromStdString(m_folder.path()));
        shell.setProcessChannelMode(QProcess::MergedChannels);
        if (command.contains('>')) {
            shell.start("sh", {"-c", "\"$0\" " + command, SOUNDCHECK_PROGRAM});
        } else {
            shell.start(SOUNDCHECK_PROGRAM, command.split(' '));
        }
        shell.waitForFinished(120'000);
        return {shell.exitCode(), shell.readAll().toStdString()};
    }

    std::map<QString, std::optional<std::string>> everyFile() const
    {
        std::map<QString, std::optional<std::string>> files;
        QDirIterator each(QString::fromStdString(m_folder.path()), QDir::Files,
                          QDirIterator::Subdirectories);
        while (each.hasNext()) {
            const QString path = each.next();
            files[path] = presentBytes(path.toStdString(), 1 << 24);
        }
        return files;
    }

    GameFolder m_folder;

private slots:
    void initTestCase()
    {
        m_folder.write("ideas.csv", "knob,Today,Slow\nparty.interval,300,420\n");
        m_folder.write("base.json", R"({"knobs": {"boot.time": 60}})");
        m_folder.write("mine.json", R"({"extends": "base.json", "knobs": {}})");
        m_folder.write("goals.json", R"({"goals": [{"metric": "minutes", "min": 1}]})");
        m_folder.write("log.json", SampleRun().log());
        m_folder.write("game.json", R"({"command": ["false"]})");
        m_folder.write("edited.json",
                       R"({"notes": "Imported from tuning.json.", "knobs": {"boot.time": 7}})");
        m_folder.write("typed.txt", "no.such.knob=1");
        // Windows lets only an administrator make a symbolic link.
        if (os::isWindows) {
            QVERIFY(os::makeHardLink(m_folder.path("ideas.csv"), m_folder.path("link.txt")));
        } else {
            os::makeLink(m_folder.path("ideas.csv"), m_folder.path("link.txt"));
        }
        QCOMPARE(run("import config typed.txt --out today.json").code, 0);
        QCOMPARE(run("run --seeds 3 --out work.soundcheck").code, 0);
        Workspace work = loadWorkspace(m_folder.path("work.soundcheck"), testGames());
        work.setup.notes = "A day's thinking";
        saveWorkspace(work, m_folder.path("work.soundcheck"));
    }

    void nothingIsDestroyed_data()
    {
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* command, const char* reason) {
            QTest::newRow(command) << reason;
        };
        row("compare ideas.csv --out ideas.csv", "ideas.csv is");
        row("compare ideas.csv --out link.txt", "link.txt is");
        row("compare current v129 --out ideas.csv", "a spreadsheet");
        row("tune goals.json mine.json --vary boot.time --out mine.json", "inputs");
        row("tune goals.json mine.json --vary boot.time --out base.json", "inputs");
        row("tune goals.json --vary boot.time --report ideas.csv", "a spreadsheet");
        row("check goals.json --junit goals.json", "goals.json is");
        row("check goals.json mine.json --junit config/../mine.json", "mine.json is");
        row("run today.json --out config/tuning.json", "tuning.json is");
        row("run today.json --out typed.txt", "inputs");
        row("run --external game.json --out game.json", "game.json is");
        row("log log.json --out log.json", "log.json is");
        row("bot-log --out log.json", "a person's playtest");
        row("import config --out goals.json", "a goals file");
        row("import config --out mine.json", "did not write");
        row("tune goals.json --vary boot.time --out mine.json", "did not write");
        row("import config --out edited.json", "its own value for boot.time");
        row("knobs --out mine.json", "a preset");
        row("run --out work.soundcheck", "somebody's work");
        row("run work.soundcheck", "a workspace, not a preset");
        row("check mine.json goals.json", "a preset, not a goals file");
        row("run log.json", "soundcheck log");
    }

    void nothingIsDestroyed()
    {
        QFETCH(QString, reason);
        const auto before = everyFile();
        const Ending ending = run(QTest::currentDataTag());
        QCOMPARE(ending.code, 2);
        QVERIFY_CONTAINS(ending.said, reason.toStdString());
        QVERIFY(everyFile() == before);
    }

    void aCommandReplacesItsOwnOutput_data()
    {
        QTest::addColumn<QStringList>("names");
        const QStringList tables{"out.csv", "states.json", "out.txt"};
        const QStringList reports{"out.csv", "out.xlsx", "out.md"};
        QTest::newRow("knobs") << tables;
        QTest::newRow("presets") << tables;
        QTest::newRow("run --seeds 3") << tables + QStringList{"out.soundcheck"};
        QTest::newRow("compare ideas.csv --model siege --seeds 3 --players idle,good") << tables;
        QTest::newRow("report ideas.csv --seeds 3 --set sim.maxMinutes=1") << reports;
        QTest::newRow("sweep --vary boot.time=60,120 --seeds 3") << tables + reports;
        QTest::newRow("rank --vary boot.time --vary party.interval --seeds 2") << tables + reports;
        QTest::newRow("explain current mine.json --seeds 3") << tables;
        QTest::newRow("check goals.json --seeds 3") << tables + QStringList{"out.xml"};
        QTest::newRow("tune goals.json --vary boot.time --seeds 3")
            << QStringList{"out.json", "out.csv"};
        QTest::newRow("study soundsystem-health --seeds 3") << tables;
        QTest::newRow("arena --seeds 2") << tables;
        QTest::newRow("log log.json --seeds 3") << tables;
        QTest::newRow("import config") << QStringList{"out.json"};
        QTest::newRow("bot-log --set sim.maxWaves=1") << QStringList{"out.json"};
    }

    void aCommandReplacesItsOwnOutput()
    {
        QFETCH(QStringList, names);
        for (const QString& name : names) {
            const auto tidy = qScopeGuard(
                [&] { QFile::remove(QString::fromStdString(m_folder.path(name.toStdString()))); });
            for (int time = 0; time < 2; ++time) {
                const Ending ending = run(QTest::currentDataTag() + (" --out " + name));
                QVERIFY2(ending.code == 0, ending.said.c_str());
            }
        }
    }

    void standardOutputMayBeNamedAsAFile()
    {
        SKIP_ON_WINDOWS("POSIX shell");
        QCOMPARE(run("check goals.json --seeds 3 --junit /dev/stdout > both.txt").code, 0);
        QVERIFY_CONTAINS(m_folder.read("both.txt"), "<testcase");
        QVERIFY(!m_folder.read("both.txt").starts_with("<?xml"));
    }

    void aFailedWriteGivesItsReason()
    {
        SKIP_ON_WINDOWS("POSIX shell");
        const Ending ending = run("run --seeds 3 > /dev/full");
        QCOMPARE(ending.code, 2);
        QVERIFY_CONTAINS(ending.said, "No space left");
    }

    void withStandardOutputClosedNothingIsPrintedIntoAResumeFile()
    {
        SKIP_ON_WINDOWS("POSIX shell");

        const Ending ending = run("run --seeds 3 --jobs 1 --resume closed.resume >&-");
        QCOMPARE(ending.code, 2);
        QVERIFY_CONTAINS(ending.said, "standard output: cannot be written");
        QCOMPARE(m_folder.read("closed.resume").find("minutes"), std::string::npos);
        QCOMPARE(run("run --seeds 3 --resume closed.resume").said, run("run --seeds 3").said);
    }
};

SOUNDCHECK_TEST(SafeWritesTest)
#include "safe_writes_test.moc"
