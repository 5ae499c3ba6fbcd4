#include "app/session/setup_edits.h"
#include "model/files/disk/file_io.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"
#include "views/knobs/knob_panel.h"
#include "views/map/map_view.h"
#include "views/report/report_dialog.h"

#include <QComboBox>
#include <QImage>
#include <QLabel>
#include <QProcess>
#include <QPushButton>
#include <QSignalSpy>
#include <QTabWidget>
#include <QThreadPool>

#include <nlohmann/json.hpp>

using namespace soundcheck;

/// The bot game and ripening on the real full rules, in runs that are kept short.
class FullRulesWindowTest : public QObject {
    Q_OBJECT

    struct Ending {
        int code = 0;
        std::string out;
        std::string err;
    };

    Ending run(const QString& command) const
    {
        QProcess process;
        process.setWorkingDirectory(m_home.file({}));
        process.start(SOUNDCHECK_PROGRAM, QProcess::splitCommand(command));
        process.waitForFinished(120'000);
        return {process.exitCode(), process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    static void capAtTwoMinutes(WindowRig& rig)
    {
        rig.session.document.edit("cap", [](Setup& setup) {
            setup.scenario.overrides["sim.maxMinutes"] = 2.0;
            setup.scenario.seeds = {3};
        });
        rig.settle();
    }

    static void click(const WindowRig& rig, const QString& name)
    {
        auto* button = rig.find<QAbstractButton>(name);
        QVERIFY2(button->isVisible(), qPrintable(name));
        QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    }

    static void choose(const WindowRig& rig, const QString& name, const QString& text)
    {
        auto* picker = rig.find<QComboBox>(name);
        picker->setCurrentText(text);
        QCOMPARE(picker->currentText(), text);
        emit picker->activated(picker->currentIndex());
    }

    static std::string answer(const WindowRig& rig)
    {
        return rig.find<QLabel>("verdictNotes")->text().toStdString();
    }

    PrivateHome m_home;

private slots:
    void initTestCase() { applyTheme(ThemeChoice::Dark); }
    void cleanup() { QThreadPool::globalInstance()->waitForDone(); }

    void oneButtonPlaysTheHeadlessRunAndFollowsHer()
    {
        WindowRig rig;
        capAtTwoMinutes(rig);
        const int speed = rig.viewer()->speed();
        click(rig, "botGameButton");
        rig.settle();
        const MapView* map = rig.find<MapView>("map0");
        QTRY_VERIFY(forestOf(map->frame()).witch && map->camera().extent == fightExtent);
        QCOMPARE(rig.viewer()->speed(), 1);
        QVERIFY(!forestOf(map->frame()).witch->task.empty());
        QCOMPARE(rig.comparison().model.id, "siege");

        const ShownRun& shown = rig.viewer()->runs().at(0);
        const auto headless = nlohmann::json::parse(
            run(QString("run --model game --players skilled --seed %1 --format json "
                        "--set sim.maxMinutes=2 --set population.growth.perWave=0.4")
                    .arg(shown.run.spec.seed))
                .out)["runs"][0];
        const std::vector<MetricInfo>& metrics = covenRush().model("game").describe().metrics;
        for (std::size_t metric = 0; metric < metrics.size(); ++metric) {
            const double watched = shown.replay->result().metrics[metric];
            const auto& printed = headless.at(metrics[metric].id);
            QVERIFY2(printed.is_null() ? std::isnan(watched) : printed.get<double>() == watched,
                     metrics[metric].id.c_str());
        }

        click(rig, "leaveBotGame");
        rig.settle();
        QCOMPARE(rig.viewer()->runs().at(0).run.spec.model, "siege");
        QCOMPARE(rig.viewer()->speed(), speed);
        QVERIFY(rig.find<QWidget>("panes")->isVisible());
        QVERIFY(rig.find<QAction>("fitMaps")->isChecked());
    }

    void twoSeatsPlaySideBySideAndFollowEdits()
    {
        WindowRig rig;
        capAtTwoMinutes(rig);
        rig.press(Qt::Key_F7);
        click(rig, "besideBot");
        rig.settle();
        const std::vector<ShownRun>& runs = rig.viewer()->runs();
        QCOMPARE(runs.at(0).run.name, "skilled on Slower growth");
        QCOMPARE(runs.at(1).run.name, "skilled on current");

        choose(rig, "botPreset1", "Slower growth");
        choose(rig, "bot1", "novice bot");
        choose(rig, "strategy0", "sigil");
        rig.session.document.setKnob(1, "party.interval", 45.0);
        rig.settle();
        QCOMPARE(runs.at(0).run.name, "skilled (sigil) on Slower growth");
        QVERIFY(runs.at(0).run.spec.knobs.at("bot.strategy") == KnobValue("sigil"));
        QVERIFY(runs.at(1).run.spec.knobs.at("bot.kind") == KnobValue("novice"));
        QVERIFY(runs.at(1).run.spec.knobs.at("party.interval") == KnobValue(45.0));
        QVERIFY(runs.at(0).run.colour != runs.at(1).run.colour);

        QVERIFY(!rig.find<QWidget>("panes")->isVisible());
        rig.trigger("showThisrun");
        QTRY_VERIFY(rig.find<QWidget>("timeChart")->isVisible());
        QCOMPARE(rig.window.size(), QSize(1280, 720));
        constexpr int heightUnderADesktopsBars = 640;
        QVERIFY(rig.window.minimumSizeHint().height() <= heightUnderADesktopsBars);
    }

    void aForecastRipensWithNoClickAndNothingElseMoves()
    {
        WindowRig rig;
        rig.session.document.edit("Automatic", [](Setup& setup) {
            switchModel(setup, "");
            setup.scenario.players = {"idle"};
            setup.presets[1].knobs = {{"combat.soundsystemHealth", 500.0}};
        });
        rig.waitUntil([&] { return rig.session.results.isFinal(); });
        QVERIFY(rig.banner()->headline().startsWith("Forecast: "));
        QVERIFY(!rig.find<QWidget>("ripenButton")->isVisible());
        rig.settle();
        QVERIFY(rig.banner()->headline().startsWith("Slower growth lasts "));
        QVERIFY(rig.find<QLabel>("verdictDetail")
                    ->text()
                    .endsWith("8 paired seeds · full-rules model"));
        QCOMPARE(rig.session.document.history().back().judgedBy, "game");
        QCOMPARE(rig.viewer()->runs().front().run.spec.model, "siege");
        QCOMPARE(rig.find<QLabel>("mapModel")->text(), "Siege model");

        const auto seedsCharted = [&] {
            return rig.find<ChartView>("seedChart")->chart().series.front().points.size();
        };
        QCOMPARE(seedsCharted(), 200);
        choose(rig, "chartedRuns", "Full rules");
        QTRY_COMPARE(seedsCharted(), 8);

        rig.trigger("exportReport");
        rig.settle();
        auto* dialog = rig.find<ReportDialog>();
        const QSignalSpy exported(dialog, &ReportDialog::exported);
        dialog->exportTo(m_home.file("ripened.md"));
        rig.waitUntil([&] { return !exported.isEmpty(); });
        QVERIFY_CONTAINS(readFile(m_home.file("ripened.md").toStdString(), 100'000'000),
                         "8 seeds of the full-rules model");
        dialog->close();

        rig.session.document.setKnob(1, "party.interval", 45.0);
        QVERIFY(!rig.session.ripener.confirmation());
        QVERIFY(rig.banner()->isStale());
    }

    void aKnobThatOnlyTheFullRulesReadNeedsNoChoiceOfModel()
    {
        WindowRig rig;
        capAtTwoMinutes(rig);
        rig.session.document.edit("Automatic", [](Setup& setup) {
            switchModel(setup, "");
            setup.presets[1].knobs = {{"witchHealth.hits", 5.0}};
        });
        rig.settle();
        rig.find<KnobPanel>()->showKnob("witchHealth.grace");
        rig.typeValue("witchHealth.grace", "1.5");
        rig.settle();
        QCOMPARE(rig.selectedValue("witchHealth.grace"), 1.5);
        QVERIFY(rig.find<QLabel>("verdictDetail")->text().endsWith("full-rules model"));
    }

    void aModelChosenByHandRipensWhenAskedAndCanBeStopped()
    {
        WindowRig rig;
        capAtTwoMinutes(rig);
        click(rig, "ripenButton");
        rig.trigger("stop");
        QVERIFY_CONTAINS(answer(rig), "Stopped before it was decided.");
        QVERIFY(rig.banner()->headline().startsWith("Forecast: "));
        click(rig, "ripenButton");
        rig.settle();
        QVERIFY(rig.find<QLabel>("verdictDetail")->text().endsWith("full-rules model"));
        QVERIFY(rig.window.isWindowModified());
    }

    void slowTabsWaitUntilTheyAreAsked()
    {
        WindowRig rig;
        capAtTwoMinutes(rig);
        rig.session.document.edit("switch", [](Setup& setup) { switchModel(setup, "game"); });
        rig.settle();
        QCOMPARE(rig.comparison().scenario.players, (std::vector<std::string>{"idle", "skilled"}));
        QVERIFY(!rig.find<QWidget>("ripenButton")->isVisible());
        for (const char* tab : {"showVersions", "showSkillspread", "showModels"}) {
            rig.trigger(tab);
            QVERIFY2(rig.session.board.running().empty(), tab);
        }
        QWidget* models = rig.find<QTabWidget>("panes")->currentWidget();
        QTest::mouseClick(models->findChild<QPushButton*>("paneOffer"), Qt::LeftButton);
        rig.settle();
        QVERIFY(rig.find<QWidget>("modelsChart")->isVisible());
        rig.triggerAndAnswer("renamePreset", typing("Gentle"));
        rig.settle();
        QVERIFY(rig.find<QWidget>("modelsChart")->isVisible());
    }

    void manySeedsDoNotFollowToTheFullRules()
    {
        Setup setup = openingWorkspace(covenRush()).setup;
        setup.scenario.seeds = {5000};
        switchModel(setup, "game");
        QCOMPARE(setup.scenario.seeds.count, covenRush().model("game").describe().defaultSeeds);
    }

    void theCommandLineConfirmsToo()
    {
        const auto json = nlohmann::json::parse(
            run("compare current v129 --confirm --confirm-seeds 2 --players idle,good "
                "--set sim.maxMinutes=1 --format json")
                .out)["confirmation"];
        QCOMPARE(json["seeds"].get<int>(), 2);
        QCOMPARE(json["candidates"][0]["result"].get<std::string>(), "cannot tell");
        QCOMPARE(json["candidates"][0]["players"][1]["bot"].get<std::string>(), "skilled");
        QVERIFY_CONTAINS(run("compare --confirm current attrition").out, "does not read");

        for (const char* bad : {"compare current v129 --model game --confirm",
                                "report current --confirm --out one.html",
                                "compare current v129 --confirm --format csv",
                                "compare current v129 --confirm-seeds 0"}) {
            const Ending ending = run(bad);
            QCOMPARE(ending.code, 2);
            QVERIFY_CONTAINS(ending.err, "--confirm");
        }
    }

    void aFrameCanBeCentredOnTheWitchOrAPlace()
    {
        const QString frame =
            "frame --model game --players skilled --set sim.maxMinutes=1 --at 50 ";
        QCOMPARE(run(frame + "--centre witch --out witch.svg").code, 0);
        const std::string svg = readFile(m_home.file("witch.svg").toStdString(), 100'000'000);
        QVERIFY_CONTAINS(svg, ">wind-up<");
        QVERIFY_CONTAINS(svg, ">5 m<");
        QCOMPARE(run("frame --centre -120,40 --metres 500 --out west.png").code, 0);
        QCOMPARE(run("frame --centre 120,40 --metres 500 --out east.png").code, 0);
        QVERIFY(QImage(m_home.file("west.png")) != QImage(m_home.file("east.png")));

        QVERIFY_CONTAINS(run("frame --centre witch --out a.png").err, "no witch");
        QVERIFY_CONTAINS(run("frame --centre 12 --out a.png").err, "not a place");
        QVERIFY_CONTAINS(run("frame --metres 0 --out a.png").err, "--metres");
    }
};

SOUNDCHECK_TEST(FullRulesWindowTest)
#include "full_rules_window_test.moc"
