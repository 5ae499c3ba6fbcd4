#include "app/games/coven_rush/playtest_window.h"
#include "model/games/external/external_game.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/sample_logs.h"
#include "tests/support/scripted_game.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"

#include <QMessageBox>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>
#include <QTextEdit>

using namespace soundcheck;

/// An external game and playtest logs, in the real window.
class OwnGameWindowTest : public QObject {
    Q_OBJECT

    /// Returns the question that was asked.
    static std::string open(WindowRig& rig, const std::string& path, const QString& answer)
    {
        std::string question;
        answerNextDialog([&](QWidget* dialog) {
            question = qobject_cast<QMessageBox*>(dialog)->text().toStdString();
            clicking(answer)(dialog);
        });
        rig.window.openFiles({QString::fromStdString(path)});
        rig.settle();
        return question;
    }

    PrivateHome m_home;

private slots:
    void nothingStartsUntilSheAgrees()
    {
        const ScriptedGame script;
        putFile(script.file("p.json"), R"({"game": "game.json", "knobs": {"power": 5}})");
        WindowRig rig;
        QVERIFY_CONTAINS(open(rig, script.manifest(), "Cancel"), "scripted_game.py none");
        QVERIFY_CONTAINS(open(rig, script.file("p.json"), "Cancel"), "scripted_game.py none");
        QVERIFY(script.started().empty());

        open(rig, script.file("p.json"), "Start it");
        QCOMPARE(rig.banner()->headline(), "p makes score 30 higher than current");
        QVERIFY(!rig.viewer()->isVisible()); // It sends no frames.
        rig.typeValue("power", "1");
        rig.settle();
        QCOMPARE(rig.banner()->headline(), "p makes score 10 lower than current");
    }

    void aSavedWorkspaceWaitsForItsGame()
    {
        const ScriptedGame script;
        const QString path = m_home.file("own.soundcheck");
        WindowRig rig;
        open(rig, script.manifest(), "Start it");
        const QString verdict = rig.banner()->headline();
        rig.session.store.save(path);
        rig.waitUntil([&] { return rig.session.store.path() == path; });
        rig.session.store.startNew();
        QTRY_VERIFY(!script.anyIsRunning());
        const std::size_t starts = script.started().size();

        // As in a new process, this one knows no game that has been started.
        Program fresh;
        addGames(fresh);
        WindowRig later({1280, 720}, fresh.games().first(), fresh);
        later.window.openFiles({path});
        later.waitUntil([&] { return later.session.store.path() == path; });
        later.settle();
        QCOMPARE(later.banner()->headline(), verdict);
        QVERIFY(later.session.results.isFinal() && later.find<QWidget>("gameStrip")->isVisible());
        later.typeValue("power", "5");
        later.settle();
        QVERIFY(later.banner()->headline().startsWith("No verdict"));
        const Batch& refused = *later.session.results.comparison()->outcomes[0].back().batch;
        QVERIFY_CONTAINS(refused.failures.at(0).message, "has not been started");
        QCOMPARE(script.started().size(), starts);

        answerNextDialog(clicking("Start it"));
        QTest::mouseClick(later.find<QPushButton>("startGame"), Qt::LeftButton);
        later.settle();
        QVERIFY_CONTAINS(later.banner()->headline().toStdString(), "score 30 higher");
        QVERIFY(!later.find<QWidget>("gameStrip")->isVisible() && later.window.isWindowModified());
    }

    void theExampleGameHasItsMapAndEveryTab()
    {
        WindowRig rig;
        open(rig, exampleGameFile("game.json"), "Start it");
        rig.session.document.edit("Fewer seeds", [](Setup& setup) { setup.scenario.seeds = {8}; });
        rig.settle();
        QCOMPARE(rig.viewer()->runs().size(), 2);
        QCOMPARE(rig.viewer()->runs().front().run.spec.model, "Kart Cup");
        auto* tabs = rig.find<QTabWidget>("panes");
        for (int tab = 0; tab < tabs->count(); ++tab) {
            tabs->setCurrentIndex(tab);
            rig.settle();
        }
        QVERIFY_CONTAINS(rig.banner()->headline().toStdString(),
                         "Catch-up raised from current in lead at the flag");
    }

    void logsAreListedAndDrawnOverTheBands()
    {
        const QString first = m_home.file("first.json");
        const QString second = m_home.file("second.json");
        putFile(first.toStdString(), SampleRun().log());
        putFile(second.toStdString(), SampleRun{.gainPerMinute = 8, .started = "2026-10-06"}.log());
        WindowRig rig;
        rig.window.openFiles({first, second});
        rig.settle();
        auto* list = rig.find<QTableView>("playtestRuns");
        const auto words = [&] {
            return rig.find<PlaytestWindow>()->findChild<QTextEdit*>()->toPlainText().toStdString();
        };
        QCOMPARE(rig.session.document.setup().playtestLogs.size(), 2);
        QVERIFY_CONTAINS(words(), "2 runs by people gain 4 to 8");

        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(1, 0)).center());
        rig.settle();
        QVERIFY(words().starts_with("● Run 2 gains 8 F"));
        QCOMPARE(rig.find<ChartView>("playtestChart0")->chart().series.back().points.back().y,
                 170.0);

        QTest::mouseClick(rig.find<QPushButton>("closeLogs"), Qt::LeftButton);
        rig.settle();
        QCOMPARE(list->model()->rowCount(), 1);
        rig.session.document.undoStack().undo();
        rig.settle();
        QCOMPARE(list->model()->rowCount(), 2);
    }
};

SOUNDCHECK_TEST(OwnGameWindowTest)
#include "own_game_window_test.moc"
