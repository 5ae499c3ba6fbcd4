#include "model/files/disk/file_io.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <QImageReader>
#include <QProcess>
#include <QTemporaryDir>

#include <nlohmann/json.hpp>

using namespace soundcheck;

/// Goals on a comparison, a workspace as a report and as text, and clips, from the built program.
class SharingCommandsTest : public QObject {
    Q_OBJECT

    struct Printed {
        int code = 0;
        std::string text; ///< Both streams.
    };

    Printed run(const QString& command, const QString& program = SOUNDCHECK_PROGRAM) const
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start(program, command.split(' '));
        process.waitForFinished(300000);
        return {process.exitCode(),
                (process.readAllStandardOutput() + process.readAllStandardError()).toStdString()};
    }

    std::string file(const char* name) const { return m_folder.filePath(name).toStdString(); }
    std::string contents(const char* name) const { return readFile(file(name), 1 << 24); }

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        putFile(
            file("goals.json"),
            R"({"goals": [{"name": "Long", "metric": "minutes", "player": "idle", "min": 52}]})");
        for (const int interval : {120, 360, 600, 900, 1200}) {
            const std::string number = std::to_string(interval);
            const nlohmann::json preset{{"name", "Wait " + number},
                                        {"extends", "current"},
                                        {"knobs", {{"party.interval", interval}}}};
            putFile(file(("w" + number + ".json").c_str()), preset.dump());
        }
    }

    void goalsGoOnTheScorecardAndLeaveTheExitCodeAlone()
    {
        const Printed missed = run(
            "compare current w120.json --goals goals.json --model siege --seeds 20 --format json");
        QCOMPARE(missed.code, 0);
        const auto card = nlohmann::json::parse(missed.text).at("scorecard");
        QCOMPARE(card["sentence"].get<std::string>(), "Forecast: Wait 120 misses “Long”.");
        QCOMPARE(card["cells"][1]["verdict"].get<std::string>(), "missed");
        QVERIFY(card["cells"][1]["change"].is_null());
        QVERIFY_CONTAINS(
            run("compare current w600.json --goals goals.json --model siege --seeds 20").text,
            "Wait 600 meets the goal.");
        QVERIFY_CONTAINS(run("compare current w600.json --goals nowhere.json").text, "--goals");
    }

    void fiveCandidatesTakeAtMostFourPages()
    {
        SKIP_ON_WINDOWS("pdftotext");
        QCOMPARE(run("report current w120.json w360.json w600.json w900.json w1200.json --goals "
                     "goals.json "
                     "--model siege --players idle,skilled --seeds 12 --out five.pdf")
                     .code,
                 0);
        const std::string pages = run("five.pdf -", "pdftotext").text;
        QVERIFY(std::ranges::count(pages, '\f') <= 4);
        const std::string first = pages.substr(0, pages.find('\f'));
        for (const char* part : {"meet the goal", "Scorecard", "What changed"}) {
            QVERIFY_CONTAINS(first, part);
        }
    }

    void aWorkspaceIsShownAndReported()
    {
        const QString save =
            "compare current w600.json --goals goals.json --model siege --seeds 20 --out ";
        QCOMPARE(run(save + "a.soundcheck").code, 0);
        const std::string shown = run("show a.soundcheck").text;
        QVERIFY_CONTAINS(shown, "Preset Wait 600\n  decision: open\n");
        QVERIFY_CONTAINS(shown, "  party.interval = 600\n");
        QVERIFY_CONTAINS(shown,
                         "Goal Long\n  of: mean\n  metric: minutes\n  player: idle\n  min: 52\n");
        // As git passes it: a copy, under another name and somewhere else.
        QDir(m_folder.path()).mkdir("elsewhere");
        putFile(file("elsewhere/blob"), contents("a.soundcheck"));
        QCOMPARE(run("show elsewhere/blob").text, shown);

        QCOMPARE(run("report a.soundcheck --pictures --out a.md").code, 0);
        QVERIFY_CONTAINS(contents("a.md"), "Wait 600 meets the goal.");
        QVERIFY_CONTAINS(contents("a.md"), "(a.figure-1.png)");
        QVERIFY(QImage(m_folder.filePath("a.figure-1.png")).width() > 800);
        QVERIFY_CONTAINS(run("report a.soundcheck --seeds 5 --out a.md").text,
                         "--seeds: a workspace has its own");
        QVERIFY_CONTAINS(run("report current a.soundcheck --out a.md").text, "Name it alone");
        QCOMPARE(run("show goals.json").code, 2);
    }

    void aClipMovesAndIsSmall()
    {
        QCOMPARE(run("clip current w600.json --seed 1000 --at 12:30 --seconds 120 --speed 40 --out "
                     "a.gif")
                     .code,
                 0);
        QImageReader gif(m_folder.filePath("a.gif"));
        QCOMPARE(gif.imageCount(), 30);
        QCOMPARE(gif.loopCount(), -1);
        const QImage first = gif.read();
        QCOMPARE(first.width(), 800);
        QCOMPARE(gif.nextImageDelay(), 100);
        QVERIFY(gif.read() != first);
        QVERIFY(contents("a.gif").size() < 500000);

        QVERIFY_CONTAINS(run("clip --seconds 600 --speed 1 --out b.gif").text, "the limit is 30");
        QVERIFY_CONTAINS(run("clip --seconds 0 --out b.gif").text, "--seconds");
        QVERIFY_CONTAINS(run("clip --out b.png").text, ".gif");
        QVERIFY(!QFile::exists(m_folder.filePath("b.gif")));
    }
};

SOUNDCHECK_TEST(SharingCommandsTest)
#include "sharing_commands_test.moc"
