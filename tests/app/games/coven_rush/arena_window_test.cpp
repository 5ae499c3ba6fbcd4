#include "app/games/coven_rush/arena/arena_window.h"

#include "model/files/workspace/workspace_file.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"
#include "views/map/map_view.h"

#include <QComboBox>
#include <QLabel>
#include <QProcess>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QToolButton>

#include <nlohmann/json.hpp>

using namespace soundcheck;
using nlohmann::json;

namespace {

/// The arena, opened from the real window's menu.
struct ArenaRig : WindowRig {
    ArenaRig()
    {
        trigger("openArena");
        arena = find<ArenaWindow>();
        find<QSpinBox>("arenaSeeds")->setValue(4);
        settle();
    }

    const std::vector<ShownRun>& runs() const { return arena->findChild<RunViewer*>()->runs(); }
    ArenaSetup watched() const { return arenaOf(*runs().at(0).run.spec.start); }
    std::string headline() const
    {
        return arena->findChild<VerdictBanner*>()->headline().toStdString();
    }

    void click(const QString& name)
    {
        QTest::mouseClick(find<QAbstractButton>(name), Qt::LeftButton);
        settle();
    }

    void key(const QString& name, Qt::Key pressed)
    {
        QTest::keyClick(find<QWidget>(name), pressed);
        settle();
    }

    ArenaWindow* arena = nullptr;
};

struct Printed {
    int code = 0;
    std::string out;
    std::string err;
};

Printed soundcheckWith(const QString& command)
{
    QProcess process;
    process.start(SOUNDCHECK_PROGRAM, QProcess::splitCommand(command));
    process.waitForFinished(120'000);
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace

class ArenaWindowTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void itOpensOnAFightUnderTwoPresetsAndFollowsTheirKnobs()
    {
        ArenaRig rig;
        QCOMPARE(rig.runs().size(), 2U);
        QVERIFY(
            rig.arena->findChild<QLabel*>("verdictNotes")->text().contains("identical to current"));
        QVERIFY(rig.find<QWidget>("fightAccounts")->geometry().right() <
                rig.find<QWidget>("fightCourse")->geometry().left());

        Document& document = rig.session.document;
        document.setKnob(document.selected(), "strength.species.wolf", 2.0);
        rig.settle();
        QVERIFY_CONTAINS(rig.headline(), "better off than current");
        QVERIFY(rig.runs()[1].replay->duration() < rig.runs()[0].replay->duration());
    }

    void theCameraKeepsUpWithAFightThatWanders()
    {
        ArenaRig rig;
        auto* viewer = rig.arena->findChild<RunViewer*>();
        const auto* map = viewer->findChild<MapView*>("map0");
        viewer->setPlaying(false);
        viewer->setTime(7);
        rig.waitUntil([&] {
            const Point middle = map->projection().toGround(map->rect().center());
            return map->frame().time > 6 &&
                   distance(middle, forestOf(map->frame()).stage->position) < 6;
        });
        QVERIFY(length(forestOf(map->frame()).stage->position) > 15);
    }

    void theEditorChangesTheFightAndSaysWhyOneCannotBeStaged()
    {
        ArenaRig rig;
        rig.key("enemiesCount0", Qt::Key_Up);
        rig.key("movement", Qt::Key_Down);
        rig.click("partyAdd");
        QCOMPARE(arena::sideText(rig.watched().enemies), "4 adult boars");
        QCOMPARE(arena::sideText(rig.watched().party), "4 adult wolves, 1 young wolf");
        QVERIFY(forestOf(rig.runs()[0].replay->frame(0)).witch.has_value());

        rig.click("enemiesRemove0");
        QVERIFY(rig.runs().empty());
        QCOMPARE(rig.headline(), "This fight cannot be staged");
        rig.click("enemiesAdd");
        QCOMPARE(rig.runs().size(), 2U);
    }

    void aSavedSetUpIsAnUndoStepAndRunsFromTheCommandLine()
    {
        ArenaRig rig;
        Document& document = rig.session.document;
        rig.key("enemiesCount0", Qt::Key_Down);
        answerNextDialog(typing("Two boars"));
        rig.click("saveArena");
        QCOMPARE(document.setup().starts, std::vector{startOf(rig.watched())});
        QCOMPARE(rig.find<QComboBox>("savedArenas")->currentText(), "Two boars");
        rig.click("deleteArena");
        QVERIFY(document.setup().starts.empty());
        document.undoStack().undo();

        const QString path = m_home.file("fights.soundcheck");
        saveWorkspace(document.workspace(), path.toStdString());
        const json printed =
            json::parse(soundcheckWith("arena \"Slower growth\" --setup \"two boars\" --seed 1000 "
                                       "--format json --workspace " +
                                       path)
                            .out);
        QCOMPARE(printed["arena"]["enemies"][0]["count"].get<int>(), 2);
        const json& run = printed["presets"][0]["runs"][0];
        QCOMPARE(run["ending"].get<std::string>(), "party-won");
        QVERIFY_NEAR(run["seconds"].get<double>(), rig.runs()[1].replay->duration(), 1e-6);
    }

    void aClickOnAMatchupPlaysThatFight()
    {
        ArenaRig rig;
        rig.session.document.setKnob(0, "species.count", 10.0);
        rig.find<QSpinBox>("matchupCount")->setValue(1);
        rig.find<QSpinBox>("matchupSeeds")->setValue(1);
        auto* tabs = rig.find<QTabWidget>("arenaTabs");
        tabs->setCurrentIndex(1);
        rig.settle();

        auto* map = rig.find<ChartView>("matchupMap");
        const std::vector<std::string> species = map->chart().y.categories;
        QCOMPARE(species.size(), 10U);
        QTest::mouseClick(map, Qt::LeftButton, {}, map->chartLayout().toPixel(7, 2).toPoint());
        rig.settle();
        QCOMPARE(tabs->currentIndex(), 0);
        QCOMPARE(rig.watched().party, (std::vector<ArenaGroup>{{species[2], Adult, 1}}));
        QCOMPARE(rig.watched().enemies, (std::vector<ArenaGroup>{{species[7], Adult, 1}}));
    }

    void aBookmarkedFightReplaysInTheMainWindow()
    {
        ArenaRig rig;
        answerNextDialog(typing("The first charge"));
        rig.arena->findChild<QAction*>("bookmark")->trigger();
        rig.session.watcher.showBookmark(rig.session.document.setup().bookmarks.at(0));
        rig.settle();
        QCOMPARE(forestOf(rig.session.watcher.runs().at(0).replay->frame(0)).creatures.size(), 7U);
    }

    void theCommandPrintsDrawsAndRefuses()
    {
        const QString fight = "arena --party \"5 newts\" --enemies \"3 herons\" ";
        const Printed table = soundcheckWith(fight + "--seeds 3");
        QCOMPARE(table.code, 0);
        QVERIFY_CONTAINS(table.out, "Lanchester");
        QVERIFY(
            soundcheckWith(fight + "--seeds 3 --format csv").out.starts_with("preset,seed,ending"));
        QVERIFY_CONTAINS(soundcheckWith("arena").out, "Among eight boars");
        QVERIFY_CONTAINS(soundcheckWith("arena --matchups owl,bat --format csv").out, "owl,bat,2");

        const QString picture = m_home.file("fight.png");
        QCOMPARE(soundcheckWith(fight + "--at 2 --width 400 --out " + picture).code, 0);
        QCOMPARE(QImage(picture).width(), 400);

        const Printed unknown = soundcheckWith("arena --party wolf --enemies \"2 adult dragons\"");
        QCOMPARE(unknown.code, 2);
        QVERIFY_CONTAINS(unknown.err, "--enemies: There is no species \"dragons\"");
        QVERIFY_CONTAINS(soundcheckWith("arena --party wolf").err, "enemy side is empty");
        QVERIFY_CONTAINS(soundcheckWith(fight + "--at 2").err, "--at is for a picture");
        QVERIFY_CONTAINS(soundcheckWith(fight + "--model siege").err, "has no arena");
    }
};

SOUNDCHECK_TEST(ArenaWindowTest)
#include "arena_window_test.moc"
