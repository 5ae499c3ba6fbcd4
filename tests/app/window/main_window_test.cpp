#include "model/files/disk/file_io.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "model/lab/watching/seed_picks.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"
#include "views/knobs/knob_panel.h"
#include "views/map/map_view.h"
#include "views/report/report_dialog.h"
#include "views/theme/theme.h"

#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSignalSpy>

#include <algorithm>

using namespace soundcheck;

namespace {

constexpr const char* growth = "population.growth.perWave";

int fallenOn(const MapView* map)
{
    return static_cast<int>(std::ranges::count(forestOf(map->frame()).areas, AreaState::Fallen));
}

std::string exportReport(WindowRig& rig, const QString& path)
{
    QTest::mouseClick(rig.find<QPushButton>("exportButton"), Qt::LeftButton);
    rig.settle();
    auto* dialog = rig.find<ReportDialog>();
    const QSignalSpy exported(dialog, &ReportDialog::exported);
    dialog->exportTo(path);
    rig.waitUntil([&] { return !exported.isEmpty(); });
    delete dialog;
    return readFile(path.toStdString(), 100'000'000);
}

} // namespace

class MainWindowTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void initTestCase() { applyTheme(ThemeChoice::Dark); }

    void itOpensOnAFinishedComparisonThatFitsASmallScreen()
    {
        const WindowRig rig;
        QCOMPARE(rig.window.size(), QSize(1280, 720));
        QVERIFY(rig.session.results.isFinal());
        QCOMPARE(rig.comparison().seedCount(), 200);
        QVERIFY(rig.banner()->headline().startsWith("Forecast: Slower growth lasts"));
        QCOMPARE(rig.viewer()->runs().size(), 2);
        QVERIFY(!forestOf(rig.find<MapView>("map0")->frame()).sieges.empty());
        QVERIFY(!rig.find<ChartView>("spreadChart")->chart().series.empty());
        QVERIFY(!rig.window.isWindowModified());
    }

    void moveAKnobReadTheVerdictWatchTheRunAndExportIt()
    {
        WindowRig rig;
        const auto before = rig.viewer()->runs();
        rig.dragSlider(growth, 0.2, 0.75);
        QVERIFY(rig.banner()->isStale() || rig.banner()->headline().contains("less than"));
        rig.settle();
        QVERIFY(rig.selectedValue(growth) > 1);
        QVERIFY(rig.banner()->headline().contains("less than current"));
        QVERIFY(!rig.banner()->isStale());
        QCOMPARE(rig.viewer()->runs()[0].replay, before[0].replay);
        QVERIFY(rig.viewer()->runs()[1].replay->events() != before[1].replay->events());

        const std::vector<Event>& events = rig.viewer()->runs()[1].replay->events();
        const double fall = std::ranges::find(events, "fall", [](const Event& event) {
                                return event.kind.id;
                            })->time;
        rig.press(Qt::Key_BraceLeft);
        while (rig.viewer()->time() < fall) {
            rig.press(Qt::Key_BracketRight);
        }
        const auto* map = rig.find<MapView>("map1");
        QCOMPARE(fallenOn(map), 1);
        rig.press(Qt::Key_Comma);
        QCOMPARE(rig.viewer()->time(), fall - 0.5);
        QCOMPARE(fallenOn(map), 0);
        rig.press(Qt::Key_Period);
        QCOMPARE(fallenOn(map), 1);

        const std::string html = exportReport(rig, m_home.file("report.html"));
        QVERIFY_CONTAINS(html, rig.banner()->headline().toStdString());
        QVERIFY_CONTAINS(html, "<svg");
    }

    void oneDragIsOneUndoStepAndOneHistoryEntry()
    {
        WindowRig rig;
        const std::size_t entries = rig.session.document.history().size();
        rig.dragSlider(growth, 0.2, 0.6);
        rig.settle();
        const double dragged = rig.selectedValue(growth);
        QCOMPARE(rig.session.document.undoStack().count(), 1);
        QVERIFY(rig.window.isWindowModified());
        QCOMPARE(rig.session.document.history().size(), entries + 1);
        QCOMPARE(rig.session.document.history().back().verdict,
                 rig.banner()->headline().toStdString());

        rig.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rig.selectedValue(growth), 0.4);
        rig.session.history.restore(static_cast<int>(entries));
        QCOMPARE(rig.selectedValue(growth), dragged);
        rig.session.history.makePreset(0);
        QCOMPARE(rig.session.document.selectedPreset().name, "Slower growth 2");
        QCOMPARE(rig.selectedValue(growth), 0.4);
    }

    void aDisplayKnobOnlyRepaints()
    {
        WindowRig rig;
        const BatchPtr batch = rig.comparison().outcomes[0][1].batch;
        rig.find<KnobPanel>()->showKnob("look.fog");
        rig.typeValue("look.fog", "0.9");
        QVERIFY(rig.session.board.running().empty());
        QVERIFY(!rig.banner()->isStale());
        QCOMPARE(rig.viewer()->runs()[1].look.knobs.at("look.fog"), KnobValue(0.9));
        QCOMPARE(rig.comparison().outcomes[0][1].batch, batch);
    }

    void valuesThatCannotRunLeaveTheLastGoodState()
    {
        WindowRig rig;
        rig.typeValue(growth, "90");
        QCOMPARE(rig.selectedValue(growth), 0.4);
        QCOMPARE(rig.session.document.undoStack().count(), 0);
        QVERIFY(rig.session.results.isFinal());
        QVERIFY(rig.find<QLabel>("verdictNotes")->text().contains("limit of 200,000"));

        putFile(m_home.file("cut.json").toStdString(), "{\"knobs\": {");
        rig.window.openFiles({m_home.file("cut.json")});
        QVERIFY(rig.find<QMessageBox>("problem")->text().contains("cut.json: line 1"));
        QCOMPARE(rig.session.document.setup().presets.size(), 2);
    }

    void presetsAreMadeRenamedSavedOpenedAndPinned()
    {
        WindowRig rig;
        const Document& document = rig.session.document;
        rig.trigger("duplicatePreset");
        rig.triggerAndAnswer("renamePreset", typing("<b>A & B</b>"));
        rig.triggerAndAnswer("savePreset", typing(m_home.file("mine")));
        rig.trigger("removePreset");
        rig.triggerAndAnswer("openPreset", typing(m_home.file("mine.json")));
        rig.settle();
        QCOMPARE(document.selectedPreset().name, "<b>A & B</b>");
        QCOMPARE(rig.selectedValue(growth), 0.4);
        QVERIFY(rig.find<QLabel>("verdictHeadline")->text().contains("&lt;b&gt;A &amp; B"));

        rig.trigger("pinBaseline");
        QTest::mouseClick(rig.find<QWidget>("preset1"), Qt::LeftButton);
        rig.settle();
        QVERIFY(rig.banner()->headline().startsWith("Slower growth is identical to <b>"));

        for (int added = 0; added < 6; ++added) {
            rig.trigger("newPreset");
        }
        rig.settle();
        QCOMPARE(document.setup().presets.size(), 8);
        QCOMPARE(rig.viewer()->runs().size(), 4);
        QCOMPARE(rig.viewer()->runs().back().run.colour, document.selectedPreset().colour);
        QCOMPARE(rig.window.size(), QSize(1280, 720));
    }

    void anEditedBundledPresetGivesUpItsName()
    {
        WindowRig rig;
        rig.session.document.select(0);
        rig.typeValue(growth, "1");
        QCOMPARE(rig.session.document.baseline().name, "current edited");
        rig.typeValue(growth, "0.5");
        QCOMPARE(rig.session.document.baseline().name, "current");
    }

    void theButtonOnAnUnclearVerdictRunsTheSeedsThatItNames()
    {
        WindowRig rig;
        rig.session.document.edit("few seeds", [](Setup& setup) {
            setup.scenario = {.model = "siege", .seeds = {12}};
            setup.presets[1].knobs = {{"species.count", 29.0}};
        });
        rig.settle();
        const int named = findingFor(rig.comparison(), 1).seedsToSettle.value();
        QTest::mouseClick(rig.find<QPushButton>("verdictAction"), Qt::LeftButton);
        QCOMPARE(rig.session.document.setup().scenario.seeds.count, named);
    }

    void stoppedWorkLooksStaleAndCanBeRunAgain()
    {
        WindowRig rig;
        rig.typeValue(growth, "0.2");
        rig.trigger("stop");
        rig.settle();
        QVERIFY(rig.banner()->isStale());
        QVERIFY(rig.find<QLabel>("verdictNotes")->text().startsWith("Stopped"));
        QTest::mouseClick(rig.find<QPushButton>("verdictAction"), Qt::LeftButton);
        rig.settle();
        QVERIFY(rig.session.results.isFinal());
    }

    void theMostChangedSeedIsBranchedAndBookmarked()
    {
        WindowRig rig;
        rig.press(Qt::Key_M);
        rig.settle();
        QCOMPARE(rig.viewer()->runs()[1].run.spec.seed,
                 pickSeed(rig.comparison(), 1, 1, SeedPick::MostChanged));

        rig.viewer()->setTime(1500);
        rig.triggerAndAnswer("branch", [](QWidget* dialog) {
            auto* field = dialog->findChild<QLineEdit*>(QString(growth) + ":editor");
            field->selectAll();
            QTest::keyClicks(field, "2");
            QTest::keyClick(field, Qt::Key_Return);
        });
        rig.settle();
        const std::vector<ShownRun> futures = rig.viewer()->runs();
        QCOMPARE(futures[1].run.name, "Branch from 25:00");
        QVERIFY(forestOf(futures[1].replay->frameAt(1500)).sieges ==
                forestOf(futures[0].replay->frameAt(1500)).sieges);
        QVERIFY(futures[1].replay->duration() < futures[0].replay->duration());
        QVERIFY(rig.find<QLabel>("detour")->text().contains("Growth per wave is 2"));

        rig.triggerAndAnswer("bookmark", typing("the turning point"));
        rig.typeValue(growth, "0.1");
        rig.viewer()->setTime(0);
        rig.settle();
        QVERIFY(!rig.find<QLabel>("detour")->isVisible());
        rig.trigger("showBookmarks");
        QTest::mouseClick(rig.find<QPushButton>("openBookmark"), Qt::LeftButton);
        rig.settle();
        QCOMPARE(rig.viewer()->time(), 1500.0);
        QVERIFY(rig.viewer()->runs()[1].replay->events() == futures[1].replay->events());
        const std::string report = exportReport(rig, m_home.file("report.md"));
        QVERIFY_CONTAINS(report, "the turning point");
        QVERIFY_CONTAINS(report, "Growth per wave 0.4 → 2");
    }

    void anExperimentRunsWhenItsTabIsShown()
    {
        WindowRig rig;
        rig.trigger("showVersions");
        rig.settle();
        QCOMPARE(rig.find<ChartView>("versionsChart")->chart().x.categories.size(),
                 covenRush().versions().size() + 1);
        QTest::mouseClick(rig.find<QPushButton>("publishedScenario"), Qt::LeftButton);
        QVERIFY(rig.session.document.setup().scenario.overrides.at("party.interval") ==
                KnobValue(60.0));
    }

    void aStudyOpensItsReport()
    {
        WindowRig rig;
        rig.trigger("study-idle-loss");
        rig.settle();
        auto* dialog = rig.find<ReportDialog>();
        rig.waitUntil([dialog] { return dialog->isPreviewComplete(); });
        QVERIFY(dialog->findChild<ChartView*>() != nullptr);
    }

    void switchingModelKeepsThePresetsAndThePlayers()
    {
        WindowRig rig;
        rig.session.document.edit("few seeds", [](Setup& setup) { setup.scenario.seeds = {6}; });
        const std::vector<Preset> presets = rig.session.document.setup().presets;
        QMenu* menu = rig.find<QPushButton>("modelPicker")->menu();
        emit menu->aboutToShow();
        menu->actions().at(3)->trigger();
        rig.settle();
        QCOMPARE(rig.comparison().model.id, "states");
        QVERIFY(rig.comparison().presets == presets);
        QCOMPARE(rig.comparison().players.size(), 2);
        QVERIFY(forestOf(rig.find<MapView>("map0")->frame()).witch.has_value());
    }
};

SOUNDCHECK_TEST(MainWindowTest)
#include "main_window_test.moc"
