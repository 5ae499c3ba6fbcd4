#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/game_folder.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"
#include "views/games/coven_rush/files/export_dialog.h"
#include "views/games/coven_rush/files/import_dialog.h"
#include "views/report/report_dialog.h"
#include "views/report/report_preview.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileInfo>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>
#include <QStatusBar>
#include <QTableView>
#include <QTextBrowser>

#include <nlohmann/json.hpp>

using namespace soundcheck;

namespace {

const std::string tuning = "config/tuning.json";

struct Ending {
    int code = 0;
    std::string out;
    std::string err;
};

Ending run(const GameFolder& game, const QString& command)
{
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(game.path()));
    process.start(SOUNDCHECK_PROGRAM, QProcess::splitCommand(command));
    process.waitForFinished(120'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

void drop(WindowRig& rig, const QMimeData& data)
{
    QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&rig.window, &enter);
    QDropEvent event({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&rig.window, &event);
}

void dropFile(WindowRig& rig, const std::string& path)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
    drop(rig, data);
}

template <typename Dialog>
Dialog* awaitDialog(WindowRig& rig)
{
    const auto showing = [] { return qobject_cast<Dialog*>(QApplication::activeModalWidget()); };
    rig.waitUntil([&] { return showing() != nullptr; });
    rig.settle();
    return showing();
}

void click(QWidget* parent, const char* name)
{
    QTest::mouseClick(parent->findChild<QAbstractButton*>(name), Qt::LeftButton, {}, {8, 8});
}

void import(WindowRig& rig, const std::string& path, const char* toggled = nullptr)
{
    dropFile(rig, path);
    auto* dialog = awaitDialog<ImportDialog>(rig);
    if (toggled != nullptr) {
        click(dialog, toggled);
    }
    click(dialog, "accept");
    rig.settle();
}

/// Few seeds, since no test here is about the figures.
void hurry(WindowRig& rig)
{
    rig.session.document.edit("Seeds", [](Setup& setup) { setup.scenario.seeds = {12}; });
}

} // namespace

/// Import, export, git history and spreadsheets, through the window and the built program.
class OwnFilesTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void importsAndExportsByCommand()
    {
        const GameFolder game;
        const std::string before = game.read(tuning);
        const Ending imported = run(game, "import config quick-waves.json --out all.json");
        QVERIFY_CONTAINS(imported.out, "party.sparkles");
        QVERIFY_CONTAINS(imported.err, "clear is not modelled");

        QCOMPARE(run(game, "import config/tuning.json --out mine.json").code, 0);
        QCOMPARE(run(game, "export mine.json --into config/tuning.json --out same.json").code, 0);
        QVERIFY(game.read("same.json") == before);

        const QString edit = "export mine.json --set boot.time=45 --set sim.stallChance=0";
        const Ending shown = run(game, edit);
        QVERIFY_CONTAINS(shown.out, "-  \"boot\": {\"time\":300},\n+  \"boot\": {\"time\":45},\n");
        QVERIFY_CONTAINS(shown.out, "sim.stallChance = 0");
        QVERIFY(game.read(tuning) == before);
        QCOMPARE(run(game, edit + " --out config").code, 0);
        QVERIFY(game.read(tuning) == replacedOnce(before, "\"time\":300", "\"time\":45"));

        const Ending stale = run(game, "export mine.json --set boot.time=7 --out config");
        QCOMPARE(stale.code, 2);
        QVERIFY_CONTAINS(stale.err, "changed since they were imported");

        QCOMPARE(run(game, "export current --as overlay --set boot.time=7 --out o.json").code, 0);
        QVERIFY(nlohmann::json::parse(game.read("o.json")).dump() ==
                R"({"tuning":{"boot":{"time":7}}})");
    }

    void aRefusedCommandWritesNothing()
    {
        const GameFolder game;
        const std::string before = game.read(tuning);
        game.write("cut.json", before.substr(0, 200));
        for (const char* command :
             {"import config --out config/tuning.json", "import config cut.json --out new.json",
              "export v59 --into config --out new.json", "export v59 --out new.json",
              "export v59 --into cut.json --out new.json", "history . --out new.json",
              "export v59 --as overlay --into config --out config/tuning.json",
              "export current --into config/combat.json --out config/tuning.json",
              "export slow-drain --as overlay --out new.json",
              "export current --set levels.hp.baby=9 --into config/tuning.json --out config"}) {
            QVERIFY2(run(game, command).code == 2, command);
            QVERIFY(game.read(tuning) == before &&
                    !QFileInfo::exists(game.path("new.json").c_str()));
        }
    }

    void aRuleIsLeftOutOnlyWithConsent()
    {
        const GameFolder game;
        const std::string before = game.read(tuning);
        game.write("mine.json", R"({"knobs": {"party.interval": 240, "levels.hp.baby": 9}})");
        const std::string after = replacedOnce(before, "280", "240");
        const QString command = "export mine.json --into config/tuning.json --out config";
        QVERIFY_CONTAINS(run(game, command).err, "levels.hp.baby = 9");
        QVERIFY(game.read(tuning) == before);
        QCOMPARE(run(game, command + " --leave-out").code, 0);
        QVERIFY(game.read(tuning) == after);

        game.write(tuning, before);
        WindowRig rig;
        hurry(rig);
        import(rig, game.path(tuning), "importBaseline");
        dropFile(rig, game.path("mine.json"));
        rig.settle();
        rig.trigger("exportIntoFiles");
        auto* dialog = awaitDialog<ExportDialog>(rig);
        answerNextDialog(clicking("Cancel"));
        click(dialog, "exportWrite");
        QVERIFY(game.read(tuning) == before);
        answerNextDialog(clicking("Leave out and write"));
        click(dialog, "exportWrite");
        QVERIFY(game.read(tuning) == after);
    }

    void anOverlayIsExportedOntoItself()
    {
        const GameFolder game;
        const std::string before = game.read("quick-waves.json");
        QCOMPARE(run(game, "import quick-waves.json --out mine.json").code, 0);
        const QString command =
            "export mine.json --as overlay --out quick-waves.json --set party.interval=";
        QCOMPARE(run(game, command + "90").code, 0);
        QVERIFY(game.read("quick-waves.json") == replacedOnce(before, "120", "90"));
        QVERIFY_CONTAINS(run(game, command + "80").err, "changed since they were imported");
    }

    void theWindowShowsWhatBecomesOfAnOverlay()
    {
        const GameFolder game;
        const std::string before = game.read("quick-waves.json");
        WindowRig rig;
        hurry(rig);
        import(rig, game.path("quick-waves.json"));
        rig.typeValue("party.interval", "90");
        rig.trigger("exportOverlay");
        auto* dialog = awaitDialog<ExportDialog>(rig);
        answerNextDialog([&](QWidget* chooser) {
            answerNextDialog(clicking("Yes"));
            typing(QString::fromStdString(game.path("quick-waves.json")))(chooser);
        });
        click(dialog, "exportWrite");
        QVERIFY(rig.find<QLabel>("exportSummary")->text().startsWith("1 value will change in"));
        QVERIFY(game.read("quick-waves.json") == before);
        click(dialog, "exportWrite");
        QVERIFY(game.read("quick-waves.json") == replacedOnce(before, "120", "90"));
    }

    void anImportsWarningFollowsThePreset()
    {
        const GameFolder game;
        QCOMPARE(run(game, "import quick-waves.json --out base.json").code, 0);
        game.write("mine.json", R"({"extends": "base.json", "knobs": {"boot.time": 10}})");
        game.write("goals.json", R"({"goals": [{"metric": "minutes", "min": 1}]})");
        for (const QString command :
             {"check goals.json mine.json", "tune goals.json mine.json --vary boot.time=5:20"}) {
            QVERIFY_CONTAINS(run(game, command + " --seeds 2 --report out.md").err,
                             "clear is not modelled");
            QVERIFY_CONTAINS(game.read("out.md"), "clear is not modelled");
        }
        for (const QString command :
             {"report current mine.json --model siege", "sweep mine.json --vary boot.time=5,20"}) {
            QVERIFY_CONTAINS(run(game, command + " --seeds 2 --out out.md").err,
                             "clear is not modelled");
            QVERIFY_CONTAINS(game.read("out.md"), "clear is not modelled");
        }

        WindowRig rig;
        hurry(rig);
        dropFile(rig, game.path("mine.json"));
        rig.settle();
        QVERIFY_CONTAINS(rig.comparison().warnings.at(0), "mine: quick-waves.json: clear");
    }

    void aSheetStandsForItsPresets()
    {
        const GameFolder game;
        const std::string compared =
            run(game, "compare presets.csv --model siege --seeds 3 --format json").out;
        QVERIFY(nlohmann::json::parse(compared)["candidates"][0]["preset"] == "Slow, sparse");
        QVERIFY_CONTAINS(run(game, "run presets.csv").err, "FILE:COLUMN");
        QCOMPARE(run(game, "run presets.csv:today --seeds 2").code, 0);
        QVERIFY_CONTAINS(run(game, "compare presets.csv:today").err, "needs more");

        QCOMPARE(
            run(game,
                "compare presets.csv --model siege --seeds 3 --format json --shard 1/1 --out part")
                .code,
            0);
        QFile::remove(game.path("presets.csv").c_str());
        QVERIFY(run(game, "merge part").out == compared);
    }

    void historyExitsWithOneForAMissedGoal()
    {
        GameFolder game;
        game.commit("Start");
        game.edit(tuning, "280", "900");
        const std::string culprit = game.commit("Dawdle");
        game.write("goals.json", R"({"goals": [{"metric": "minutes", "max": 56}]})");
        const Ending ending = run(game, "history --goals goals.json --seeds 12 --format json");
        QCOMPARE(ending.code, 1);
        const auto result = nlohmann::json::parse(ending.out);
        QVERIFY(result["goals"][0]["brokenBy"] == culprit);
        QVERIFY(result["versions"][1]["changed"]["party.interval"]["to"] == 900);

        game.edit(tuning, "900", "280");
        game.commit("Mend");
        game.write(tuning, "{");
        game.commit("Break");
        const Ending broken = run(game, "history --goals goals.json --seeds 12 --format json");
        QCOMPARE(broken.code, 2);
        QVERIFY_CONTAINS(broken.err, "cannot be judged at the newest commit");
        QVERIFY(nlohmann::json::parse(broken.out)["goals"][0]["newest"] == "unclear");
    }

    void importEditAndExport()
    {
        const GameFolder game;
        const std::string before = game.read(tuning);
        WindowRig rig;
        hurry(rig);
        import(rig, game.path(tuning), "importBaseline");
        QVERIFY(rig.session.document.baseline().name == "tuning");
        QCOMPARE(rig.selectedValue("party.interval"), 280.0);
        QVERIFY(rig.find<QWidget>("party.interval:editor")
                    ->accessibleDescription()
                    .contains("The wave clock"));

        rig.typeValue("party.interval", "240");
        rig.trigger("exportIntoFiles");
        auto* dialog = awaitDialog<ExportDialog>(rig);
        QCOMPARE(rig.find<QLabel>("exportSummary")->text(), "1 value will change, on 1 line");
        QVERIFY(rig.find<QTextBrowser>("exportDiff")->toPlainText().contains("\"interval\": 240"));
        QVERIFY(game.read(tuning) == before);

        game.edit(tuning, "How big", "How large");
        const std::string reworded = game.read(tuning);
        click(dialog, "exportWrite");
        QVERIFY(rig.find<QLabel>("exportProblem")->text().contains("changed since it was read"));
        QVERIFY(game.read(tuning) == reworded);
        rig.settle();
        click(dialog, "exportWrite");
        QVERIFY(game.read(tuning) == replacedOnce(reworded, "280", "240"));
    }

    void aLinkedPresetFollowsItsFile()
    {
        const GameFolder game;
        WindowRig rig;
        hurry(rig);
        import(rig, game.path(tuning));
        rig.typeValue("boot.time", "100");
        const auto awaitInterval = [&](double seconds) {
            rig.waitUntil([&] { return rig.selectedValue("party.interval") == seconds; });
        };
        game.edit(tuning, "280", "270");
        awaitInterval(270);
        // putFile() saves by renaming. Twice, since the first ends a plain watch.
        putFile(game.path(tuning), replacedOnce(game.read(tuning), "270", "260"));
        awaitInterval(260);
        const std::string sound = replacedOnce(game.read(tuning), "260", "250");
        putFile(game.path(tuning), "{");
        rig.waitUntil(
            [&] { return rig.window.statusBar()->currentMessage().contains("ends too soon"); });
        QCOMPARE(rig.selectedValue("party.interval"), 260.0);
        putFile(game.path(tuning), sound);
        awaitInterval(250);
        rig.settle();
        QCOMPARE(rig.selectedValue("boot.time"), 100.0);
        QVERIFY(rig.comparison().presets.back().knobs.at("party.interval") == KnobValue(250.0));
        rig.session.document.undoStack().undo();
        QCOMPARE(rig.selectedValue("party.interval"), 260.0);
    }

    void droppedOverridesGoOverTheBaseline()
    {
        const GameFolder game;
        WindowRig rig;
        hurry(rig);
        import(rig, game.path("config"), "importBaseline");
        QMimeData text;
        text.setText("boot.time=15");
        drop(rig, text);
        click(awaitDialog<ImportDialog>(rig), "accept");
        QCOMPARE(rig.selectedValue("boot.time"), 15.0);
        QCOMPARE(rig.selectedValue("levels.hp.young"), 55.0);
    }

    void aFailedImportChangesNothing()
    {
        const GameFolder game;
        game.edit(tuning, "280", "\"soon\"");
        WindowRig rig;
        const Setup before = rig.session.document.setup();
        dropFile(rig, game.path("config"));
        QVERIFY(awaitDialog<QMessageBox>(rig)->text().contains("tuning.json: line 10"));
        QVERIFY(rig.session.document.setup() == before);
    }

    void theMatrixCopiesAndPastes()
    {
        const GameFolder game;
        WindowRig rig;
        hurry(rig);
        const Setup& setup = rig.session.document.setup();
        rig.trigger("showKnobs");
        auto* table = rig.find<QTableView>("knobMatrixTable");
        QTest::keyClick(table, Qt::Key_C, Qt::ControlModifier);
        QClipboard* clipboard = QApplication::clipboard();
        QVERIFY(clipboard->text().startsWith("knob\tlabel\tunit\tcurrent\tSlower growth\n"));

        clipboard->setText("knob\tslower growth\tNew\nboot.time\t10\t20\n");
        QTest::keyClick(table, Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(setup.presets.size(), 3U);
        QVERIFY((setup.presets[1].knobs ==
                 KnobValues{{"boot.time", 10.0}, {"population.growth.perWave", 0.4}}));
        QVERIFY((setup.presets[2].knobs == KnobValues{{"boot.time", 20.0}}));
        rig.session.document.undoStack().undo();
        QCOMPARE(setup.presets.size(), 2U);

        clipboard->setText("knob\tNew\nboot.time\tsoon\n");
        click(&rig.window, "pasteKnobs");
        QVERIFY(rig.find<QLabel>("knobMatrixMessage")->text().contains("Cell B2"));
        dropFile(rig, game.path("presets.csv"));
        rig.waitUntil([&] { return setup.presets.front().name == "Today"; });
    }

    void theVersionsPaneDrawsARepository()
    {
        GameFolder game;
        game.commit("Start");
        game.edit(tuning, "280", "900");
        game.commit("Dawdle");
        WindowRig rig;
        hurry(rig);
        rig.triggerAndAnswer("versionsFromGit", typing(QString::fromStdString(game.path())));
        rig.settle();
        const Chart& chart = rig.find<ChartView>("versionsChart")->chart();
        QVERIFY((chart.x.categories ==
                 std::vector<std::string>{"1 Oct", "2 Oct", "current", "Slower growth"}));

        rig.session.document.edit("Goal", [](Setup& setup) {
            setup.goals = {{.name = "Brisk", .runs = {"minutes"}, .max = 56}};
        });
        rig.settle();
        const std::string note = rig.find<QTextEdit>("versionsNote")->toPlainText().toStdString();
        QVERIFY_CONTAINS(note, "\"Brisk\" was first broken by");
        QVERIFY_CONTAINS(note, "Dawdle");
        auto* view = rig.find<ChartView>("versionsChart");
        QTest::mouseClick(
            view, Qt::LeftButton, {},
            view->chartLayout().toPixel(0.7, view->chartLayout().view.y.low + 1).toPoint());
        rig.settle();
        const auto* explained = rig.find<QWidget>("explainWindow")->findChild<ReportPreview*>();
        QVERIFY_CONTAINS(explained->report().findings.at(0), "time between waves");
        click(&rig.window, "listCommits");
        rig.find<ReportDialog>("reportDialog")->close();

        rig.triggerAndAnswer("versionsFromGit", clicking("Back to the bundled versions"));
        rig.settle();
        QVERIFY(chart.x.categories.front() == "v59");
    }
};

SOUNDCHECK_TEST(OwnFilesTest)
#include "own_files_test.moc"
