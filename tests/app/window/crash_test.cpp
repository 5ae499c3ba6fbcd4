#include "model/files/workspace/workspace_file.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_games.h"
#include "tests/support/test_list.h"
#include "views/report/report_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QLabel>
#include <QProcess>
#include <QStandardPaths>
#include <QTabWidget>

#include <algorithm>
#include <cstdio>

using namespace soundcheck;

// This program starts itself again to be yesterday's window, and kills that process.
namespace {

constexpr const char* growth = "population.growth.perWave";
constexpr const char* yesterdayFlag = "--yesterday";
constexpr Seed watchedSeed = 16838;
constexpr double watchedTime = 123;

QFileInfoList recoveryFiles(const QString& pattern)
{
    const QString data = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation);
    return QDir(data + "/recovery").entryInfoList({pattern});
}

bool allIsAutosaved(const WindowRig& rig, const QString& pattern)
{
    return std::ranges::any_of(recoveryFiles(pattern), [&](const QFileInfo& file) {
        const Workspace saved = loadWorkspace(file.filePath().toStdString(), testGames());
        return saved.botResults && saved.viewpoint == rig.session.document.viewpoint() &&
               saved.recovery->experiments.size() == 1;
    });
}

/// Works, saves if there is a path, says what the bots found, and waits to be killed.
int workYesterday(const QString& dataFolder, const QString& path)
{
    const PrivateHome home;
    qputenv("XDG_DATA_HOME", dataFolder.toUtf8());
    WindowRig rig;
    rig.session.document.edit("Short runs", [](Setup& setup) {
        setup.scenario.seeds = {3};
        setup.scenario.overrides["sim.maxMinutes"] = 4.0;
        setup.goals = {{.name = "Brisk", .max = 40}};
    });
    rig.typeValue(growth, "0.25");
    rig.typeValue(growth, "0.1");
    rig.press(Qt::Key_Z, Qt::ControlModifier);
    rig.settle();
    rig.press(Qt::Key_F6);
    rig.settle();
    rig.session.watcher.watchPlayer("idle");
    rig.session.watcher.watchSeed(watchedSeed);
    rig.settle();
    rig.viewer()->setTime(watchedTime);
    rig.trigger("showEvents");
    rig.trigger("explain");
    rig.settle();
    if (!path.isEmpty()) {
        rig.saveAs(path);
    }
    rig.waitUntil([&] { return allIsAutosaved(rig, path.isEmpty() ? "*.soundcheck" : "*.saved"); });
    std::puts(qUtf8Printable(rig.find<QLabel>("verdictDetail")->text().simplified()));
    std::fflush(stdout);
    rig.waitUntil([] { return false; });
    return 1;
}

} // namespace

class CrashTest : public QObject {
    Q_OBJECT

private slots:
    void sheCarriesOnWhereSheWas_data()
    {
        QTest::addColumn<bool>("wasSaved");
        QTest::newRow("with unsaved work") << false;
        QTest::newRow("just after saving") << true;
    }

    void sheCarriesOnWhereSheWas()
    {
        QFETCH(bool, wasSaved);
        const PrivateHome home;
        const QString path = wasSaved ? home.file("day.soundcheck") : QString();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", home.file({})); // What it leaves behind goes with ours.
        QProcess yesterday;
        yesterday.setProcessEnvironment(environment);
        yesterday.start(QApplication::applicationFilePath(),
                        {yesterdayFlag, home.file("data"), path});
        QVERIFY2(yesterday.waitForReadyRead(300'000), yesterday.readAllStandardError().constData());
        const QString botsSaid = QString::fromUtf8(yesterday.readLine()).simplified();
        QVERIFY(botsSaid.contains("full-rules model"));
        yesterday.kill();
        QVERIFY(yesterday.waitForFinished());
        QCOMPARE(yesterday.exitStatus(), QProcess::CrashExit);

        WindowRig today;
        if (!wasSaved) {
            answerNextDialog(clicking("Recover"));
        }
        today.window.start({});
        today.waitUntil([&] { return today.selectedValue(growth) == 0.25; });
        today.settle();
        const Document& document = today.session.document;
        QCOMPARE(today.session.store.path(), path);
        QCOMPARE(today.window.isWindowModified(), !wasSaved);
        QCOMPARE(document.setup().goals.at(0).name, "Brisk");
        QVERIFY_CONTAINS(document.history().back().change, "0.25");
        QCOMPARE(today.viewer()->runs().front().run.spec.seed, watchedSeed);
        QCOMPARE(today.session.watcher.player(), "idle");
        QCOMPARE(today.viewer()->time(), watchedTime);
        const auto* tabs = today.find<QTabWidget>("panes");
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "Events");
        const auto* figures = today.find<QLabel>("verdictDetail");
        QVERIFY(figures->isVisible());
        QCOMPARE(figures->text().simplified(), botsSaid);

        auto* explanation = today.find<ReportDialog>("recoveredReport");
        today.waitUntil([&] { return explanation->isPreviewComplete(); });
        explanation->copyAsMarkdown();
        QVERIFY_CONTAINS(QApplication::clipboard()->text().toStdString(), "0.25");
        today.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(today.selectedValue(growth), 0.1);
        for (int step = 0; step < 3; ++step) {
            today.press(Qt::Key_Z, Qt::ControlModifier);
        }
        QCOMPARE(today.selectedValue(growth), 0.4);
        QVERIFY(document.setup().goals.empty());
    }

    void savedBotRunsAreNotPlayedAgain()
    {
        const PrivateHome home;
        WindowRig rig;
        rig.session.document.edit("Short runs", [](Setup& setup) {
            setup.scenario.seeds = {2};
            setup.scenario.overrides["sim.maxMinutes"] = 1.0;
        });
        rig.session.ripener.start();
        rig.settle();
        Workspace workspace = rig.session.document.workspace();
        Comparison marked = *rig.session.ripener.finalRuns();
        Batch batch = *marked.outcomes[0][0].batch;
        batch.values[0] = 0.125; // No run gives this, so it can only come from the workspace.
        marked.outcomes[0][0].batch = std::make_shared<const Batch>(batch);
        workspace.botResults = std::make_shared<const Comparison>(marked);
        rig.session.board.forgetRuns();
        rig.session.store.adopt(workspace);
        rig.settle();
        QVERIFY(rig.session.ripener.confirmation());
        QCOMPARE(rig.session.ripener.finalRuns()->outcomes[0][0].batch->values[0], 0.125);
        QVERIFY(!rig.window.isWindowModified());

        ++marked.model.revision;
        workspace.botResults = std::make_shared<const Comparison>(marked);
        rig.session.store.adopt(workspace);
        rig.settle();
        QVERIFY(!rig.session.ripener.confirmation());
        QVERIFY(rig.banner()->headline().startsWith("Forecast: "));
    }
};

static const ListedEntry yesterdayEntry(yesterdayFlag, [](const QStringList& arguments) {
    return workYesterday(arguments.value(1), arguments.value(2));
});

SOUNDCHECK_TEST(CrashTest)
#include "crash_test.moc"
